"""A record is carried to the flavors and build types of its app, and to no other app."""

import pytest

from apps.test_packaging import manifest
from carry import shop
from support import hotset
from support.dex import archive, dex, rules

LIBRARY = "Landroidx/core/View;->draw()V"


def code(package, *names):
    return [f"L{package.replace('.', '/')}/{name};->run()V" for name in names]


def many(package, count):
    return code(package, *(f"Part{number}" for number in range(count)))


def is_carried(old_id, old, new_id, new, entry=LIBRARY):
    for name, app_id, content in (("old", old_id, old), ("new", new_id, new)):
        archive(f"{name}.apk", {
            "AndroidManifest.xml": manifest(app_id, "package"),
            "classes.dex": content if isinstance(content, bytes) else dex([LIBRARY, *content])})
    told = hotset("export", "--reference", rules("a.txt", [entry]), "--old-app", "old.apk",
                  "--app", "new.apk", "--out", "out").stderr
    assert told == "" or f"it is of another app, {old_id}, and this is {new_id}" in told
    return told == ""


SHOP = code("com.shop", "MainActivity", "ui/Cart", "ui/Item", "data/Store")
READER = code("com.shop.reader", "MainActivity", "Book", "Shelf", "Page")
MAIL = code("com.shop.mail", "MainActivity", "Inbox", "Draft", "Contact")
SHORT = code("a", "a", "b", "c")


@pytest.mark.parametrize("old_id, old, new_id, new", [
    ("com.shop", SHOP, "com.shop.debug", SHOP[1:]),
    ("com.shop.free", SHOP + code("com.shop.free", "Banner", "Offer", "Consent"),
     "com.shop.paid.debug", SHOP + code("com.shop.paid", "License")),
    ("com.shop", SHOP + many("com.shop", 20),
     "org.acme.store", many("com.shop", 20) + code("org.acme.store", "BuildConfig", "R")),
    ("de.brand.app", many("com.vendor", 200), "org.acme.store", many("com.vendor", 180)),
    ("com.shop", many("com.shop.ui", 30), "com.shop.debug",
     many("com.shop.ui", 30) + code("com.shop.debug", "Menu")),
    ("com.shop.free", SHOP[1:] + code("com.shop.free", "Ads"),
     "com.shop.paid", SHOP[1:] + code("com.shop.paid", "License")),
    ("com.shop.free", SHORT + SHOP[:1], "com.shop.paid", SHORT[1:] + SHOP[:1]),
    ("com.shop.free", SHORT, "com.shop.paid", SHORT[1:]),
    ("com.shop.free", code("depot", "Cart"), "com.shop.paid", code("yard", "Basket")),
], ids=["suffix", "two-suffixes", "white-label", "two-white-labels", "debug-package",
        "flavor-packages", "minified", "no-names", "small"])
def test_one_app(old_id, old, new_id, new):
    assert is_carried(old_id, old, new_id, new) and is_carried(new_id, new, old_id, old)


COMMON = many("com.shop.common", 10)
REACT = many("com.facebook.react", 300)
MATERIAL = many("com.google.android.material", 100)


@pytest.mark.parametrize("old_id, old, new_id, new", [
    ("com.shop", SHOP, "com.shopify", code("com.shopify", "MainActivity", "Order")),
    ("com.shop.reader", READER + COMMON, "com.shop.mail", MAIL + COMMON),
    ("de.brand", code("de.brand", "Home") + REACT, "org.acme", code("org.acme", "Start") + REACT),
    ("com.google.android.keep", code("com.google.android.apps.keep", "Note") + MATERIAL,
     "com.google.android.calendar", code("com.google.android.calendar", "Event") + MATERIAL),
    ("de.brand.app", READER + MATERIAL, "org.acme.store", MAIL + MATERIAL),
    ("com.shop.reader", SHORT + READER[:1], "com.shop.mail", SHORT + MAIL[:1]),
    ("com.shop", SHORT, "com.shopify", SHORT[1:]),
    ("com.shop", SHOP, "com.shopify", SHOP[1:]),
], ids=["prefix", "company", "one-framework", "google", "other-packages", "minified", "no-names",
        "small"])
def test_two_apps(old_id, old, new_id, new):
    assert not is_carried(old_id, old, new_id, new) and not is_carried(new_id, new, old_id, old)


def test_a_package_that_moved_along_with_the_id(scratch):
    classes = shop.app() + [shop.utility(f"Part{number}", "run") for number in range(20)]
    shop.assemble_each(scratch, {"old": shop.replaced(classes, ("Lshop/", "Lcom/shop/")),
                                 "new": shop.replaced(classes, ("Lshop/", "Lorg/store/"))})
    assert is_carried("com.shop", (scratch / "old.dex").read_bytes(), "org.store",
                      (scratch / "new.dex").read_bytes(), "Lcom/shop/Cart;->total()V")
    assert (scratch / "out/methods.txt").read_text() == "HSPLorg/store/Cart;->total()V\n"
