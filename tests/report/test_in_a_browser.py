"""The page as a person uses it, in Chromium."""

import re
from pathlib import Path

import pytest

from explain.asking import record
from support import git, shared
from support.dex import numbered, rules
from support.runs import update

FEED = numbered(0, 300, "Lcom/app/feed/Feed;")
SEARCH = numbered(0, 100, "Lcom/app/search/Index;")
JSON = numbered(0, 200, "Lorg/json/Parser;")
LABEL = "element.getAttribute('aria-label')"


@pytest.fixture
def history():
    """A compile, then two skips that add 40 methods and lose 10."""
    git.init()
    app = FEED + SEARCH + JSON
    return [record("one", FEED + SEARCH[:60] + JSON, app=app),
            record("two", SEARCH[60:85], app=app),
            record("three", SEARCH[85:], app=app[:-10])]


def tabs(page):
    return page.each("[role=tab] span")


def test_the_verdict_the_changes_and_the_history(page, history):
    page.open()
    assert page.one("#outcome") == "Skip"
    assert page.one("#revision") == f"{history[2][:7]} three"
    assert page.each(".gauge p + p") == ["40 / 112", "0 / 50", "10 / 112", "0 / 50"]
    bar, mark = page.each(".gauge:first-child .track *", "element.getBoundingClientRect()")
    assert bar["width"] / (mark["x"] + 1 - bar["x"]) == pytest.approx(40 / 112, abs=0.01)
    assert tabs(page) == ["40", "10", "0", "600"]
    assert page.each("#story li") == [f"Seen in two.txt{history[1][:7]} two"]
    page.click("#tab-lost")
    page.click("#row-2")
    assert page.one("#story h3") == "Parser.m00192"
    assert "the app no longer defines it" in page.each("#story li")[-1]

    assert page.each("#chart circle", "element.getAttribute('class')") == [
        "compile", "skip", "skip"]
    page.click("#chart .column")
    assert page.one("#outcome") == "Compile"
    assert tabs(page) == ["560", "0", "0", "560"]


def test_a_tile_is_as_large_as_its_share(page, history):
    page.open()
    areas = dict(page.each("#treemap button",
                           f"[{LABEL}, element.offsetWidth * element.offsetHeight]"))
    whole = page.one("#treemap", "element.offsetWidth * element.offsetHeight")
    assert areas["com.app: 400 hot methods, 40 added"] / whole == pytest.approx(2 / 3, abs=0.01)
    assert areas["org.json: 200 hot methods, 10 lost"] / whole == pytest.approx(1 / 3, abs=0.01)
    page.click("[aria-label^='com.app.search:']")
    assert page.each("#crumbs button") == ["all packages", "com.app", "search"]
    assert tabs(page) == ["40", "0", "0", "100"]


def test_tiles_too_small_to_see_open_together(page):
    git.init()
    update("--fresh", rules("all.txt", numbered(0, 3000, "Lbig/Main;") +
                            [f"Lsmall{number}/Main;->run()V" for number in range(200)]))
    page.open()
    page.click("[aria-label^='200 more:']")
    assert len(page.each(".tile")) == 200
    assert tabs(page) == ["200", "0", "0", "200"]


def test_with_the_keyboard_alone(page, history):
    page.open()
    page.press("<TAB>", "<TAB>", "<LEFT>")
    assert page.one("#revision").endswith("two")
    assert tabs(page) == ["25", "0", "0", "585"]
    page.press("<END>", "<TAB>", "<TAB>", "<TAB>")
    assert page.one(":focus", LABEL).startswith("com.app:")
    page.press("<RIGHT>", "<RIGHT>", "<ENTER>")
    assert page.each("#crumbs button")[1] == "org.json"
    assert page.one(":focus", LABEL).startswith("org.json.Parser:")
    page.press("<ESCAPE>", "<TAB>", "<TAB>", "<TAB>", "<RIGHT>")
    assert page.one(":focus[aria-selected=true]") == "Lost10"
    page.press("/", "parser m0019", "<DOWN>", "<DOWN>", "<DOWN>")
    assert tabs(page) == ["0", "10", "0", "10"]
    assert page.one(":focus", "element.getAttribute('aria-activedescendant')") == "row-2"
    assert page.one("#story h3") == "Parser.m00192"
    assert page.one(":focus", "getComputedStyle(element).outlineStyle") == "solid"


def luminance(colour):
    parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
              for part in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_light_and_dark_follow_the_system_and_can_be_read(page, history, scheme):
    def card():
        return luminance(page.one("#verdict", "getComputedStyle(element).backgroundColor"))

    page.open(scheme=scheme)
    behind = card()
    assert (behind > 0.5) == (scheme == "light")
    colours = page.each("main p, main b, main code, .status", "getComputedStyle(element).color")
    for colour in set(colours):
        darker, lighter = sorted([luminance(colour), behind])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, colour
    page.click("#theme")
    assert (card() > 0.5) == (scheme == "dark")


def test_names_like_markup_stay_text(page):
    markup = "</script><!--<script><img src=x onerror=document.title=1>{{script}}&amp;\"'"
    member = markup.replace(" ", "\\x20").replace("<", "\\x3c").replace(">", "\\x3e")
    git.init()
    git.commit(markup)
    fresh = Path("<img src=x>.txt")
    fresh.write_text(f"[App]__proto__.<b>Main:{member} void()\n".replace("<b>", "\\x3cb\\x3e"))
    update("--fresh", fresh)
    page.open()
    assert page.one("#story h3") == page.one(".row b") == f"<b>Main.{markup}"
    assert page.one("#revision").endswith(markup)
    assert "Seen in <img src=x>.txt" in page.one("#story")
    assert page.each(".tile", LABEL)[-1] == "__proto__.<b>Main: 1 hot method, 1 added"
    assert page.each("img") == [] and len(page.each("script")) == 2
    assert page.driver.title.startswith("default at ")
    page.press("/", "</script><!-- onerror")
    assert tabs(page) == ["1", "0", "0", "1"]


def test_fifty_thousand_methods_make_few_elements(page):
    git.init()
    update("--fresh", rules("all.txt", [
        f"Lcom/app/p{number % 97}/C{number % 4999};->m{number}(I[Ljava/lang/String;)V"
        for number in range(50000)]))
    page.open()
    assert tabs(page) == ["50,000", "0", "0", "50,000"]
    assert len(page.each("*")) < 2500
    page.press("/", "<DOWN>", "<END>")
    edge, last = page.each("#list, #row-49999[aria-selected=true]",
                           "element.getBoundingClientRect().bottom")
    assert last == pytest.approx(edge, abs=2)
    page.press("/", "com.app.p44.C9.m49999")
    assert page.each(".row .name") == ["C9.m49999(int, String[])"]
    page.press("/", "x")
    assert page.one("#found") == "Nothing" and page.one("#story") == ""


def test_what_was_carried_is_found_by_its_former_name(page):
    git.init()
    update("--app", shared("corpus/android/shrunk/v1-unshrunk.apk"),
           "--fresh", shared("corpus/android/refactored/rules.txt"))
    git.commit("refactor")
    methods = update("--app", shared("corpus/android/refactored/new.apk"))["methods"]
    page.open()
    for change in ("lost", "carried"):
        page.click(f"#tab-{change}")
        assert page.one("#found").startswith(f"{methods[change]:,} hot methods")
    former = page.each(".row i")[0].removeprefix("was ")
    page.press("/", former)
    assert f"was {former}" in page.each(".row i")
    assert page.each("#story li")[-1].startswith("Carried from L")


def test_dartino_has_no_packages(page):
    git.init()
    update("--fresh", shared("corpus/dartino/ticks_plain.ticks"),
           "--app", shared("corpus/dartino/app.info.json"))
    page.open()
    assert page.each(".tile", LABEL)[0] == "Foo: 2 hot methods, 2 added"
    assert "Größe.wert" in page.each(".row b")


def test_an_empty_reference_says_so(page):
    git.init()
    update()
    page.open()
    assert page.one("#reason") == "there is no hot method and no class"
    assert page.one("#treemap") == "No method is hot here."
