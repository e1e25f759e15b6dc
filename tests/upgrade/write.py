"""Writes a release's stores, for test_earlier_releases.py. In tests/: `python3 -m upgrade.write`.

The folder of a release that has shipped is never written again.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path

from carry import shop
from dartino import programs
from support import ROOT, hotset
from support.dex import apk, archive, numbered, rules
from support.git import commit, git, init
from support.mono import profile_of
from upgrade.asking import REF, UNPRUNED_REF, ask

CART, SHOW = "Lshop/Cart;", "Lshop/Cart;->show()V"
SKIP, COMPILE = "--min-new-methods=99", "--force"
# Each is a commit: its tag, and its updates.
HISTORY = {
    "pruned": ["phone --app=first.apk --fresh=start.txt"],
    "v1": [f"phone --app=first.apk --fresh=device.prof --fresh=all.txt {COMPILE}",
           "shrunk --app=shrunk.dex --mapping=shrunk.txt --fresh=all.txt",
           "names --fresh=odd.txt --fresh=start.txt --expire-after=2",
           "large --app=large.apk --fresh=large.txt",
           "followed --app=first.apk --merge=follow --fresh=all.txt --fresh-startup=start.txt",
           "flags --fresh=late.txt --fresh=start.txt --fresh-startup=start.txt --expire-after=2",
           "mono --fresh=app.aprof",
           "dartino --app=info.json --fresh=run.ticks"],
    "v2": [f"phone --app=lambda-removed.apk --fresh=late.txt {SKIP}",
           f"phone --app=lambda-removed.apk --fresh=start.txt {SKIP}",
           f"shrunk --app=shrunk-next.dex --mapping=shrunk-next.txt --fresh=start.txt {SKIP}",
           f"names --fresh=start.txt --expire-after=2 {SKIP}",
           f"followed --app=lambda-removed.apk --merge=follow {SKIP}",
           f"flags --fresh=start.txt --fresh-startup=late.txt --expire-after=2 {SKIP}",
           f"large --app=large.apk --fresh=half.txt --expire-after=2 {SKIP}"],
    "v3": [f"names --fresh=late.txt --expire-after=2 --exclude-type=Item {COMPILE}"],
}
# Each is asked of both stores, and its answer kept.
QUESTIONS = [
    *sorted({f"export {words.split()[0]} --revision={tag}" for tag in ("v1", "v2", "v3")
             for words in HISTORY[tag] if not words.startswith("large")}),
    "export phone --revision=v1 --app=first.apk --emit=text-profman=out/caches.txt",
    "export phone --revision=v2 --app=outer.apk --emit=text-profman=out/caches.txt",
    "export shrunk --revision=v1 --app=shrunk-next.dex --mapping=shrunk-next.txt",
    "export names --revision=v1 --emit=text-profman=out/caches.txt",
    "export followed --revision=v2 --names=current",
    "export followed --revision=v2 --app=first.apk",
    "export names --base=latest",
    "export squashed --revision=squash",
    *(f"log {target} --all --json" for target in ("phone", "shrunk", "names", "mono", "dartino")),
    *(f"explain shop --all --json --target={target}" for target in ("phone", "shrunk", "names")),
    "log large --all --json",
    "explain m00069 --all --json --target=large",
]


def write_inputs(built):
    shop.assemble(built)
    for name in "first", "lambda-removed", "outer":
        archive(f"{name}.apk", {"classes.dex": (built / f"{name}.dex").read_bytes()})
    for name in "shrunk.dex", "shrunk.txt", "shrunk-next.dex", "shrunk-next.txt":
        shutil.copy(built / name, name)
    rules("start.txt", ["Lshop/Main;", "Lshop/Main;->start()V"], "HS")
    rules("late.txt", ["Lshop/Item;->label()V", "Lshop/Main;->start()V"], "HP")
    Path("all.txt").write_text("Lshop/Cart**;\nHPLshop/Cart**;->**(**)**\nSLshop/Item;->price()V\n")
    Path("odd.txt").write_text(
        "[Lshop/Item;\nI\nHLshop/Größe;->ändern()V+megamorphic_types\nSPLshop/Item;->price()V\n"
        f"H{SHOW}+]Ljava/lang/Runnable;{CART},Lshop/Item;]Lshop/Item;missing_types\n", "utf-8")
    # Small inputs for a list that is large enough to be gzipped.
    apk("large.apk", numbered(0, 70, f"Lshop/{'Long' * 250};"))
    Path("large.txt").write_text("HLshop/**;->**(**)**\n")
    Path("half.txt").write_text("".join(f"HLshop/**;->*{digit}()V\n" for digit in "02468"))
    cached = rules(built / "cached.txt", [f"{SHOW}+]Ljava/lang/Runnable;{shop.lambda_of(1)}"])
    hotset("convert", cached, "--app=first.apk", "--to=art-015", "-o", "device.prof")
    profile_of("App Shop.Main run", "App Shop.Cart back\\slash").save("app.aprof")
    programs.save("info.json", programs.first_form(("Shop", "sell"), (None, "main")))
    programs.save("run.ticks", programs.ticks(3, 1))


def write_squash():
    """The bundle lacks the recorded branch, so only its stored patch ids lead to its record."""
    def edit(old, new):
        path = Path("Cart.kt")
        path.write_text(path.read_text().replace(old, new))
        git("add", path)
        commit(new)

    Path("Cart.kt").write_text("one\n\ntwo\n\nthree\n")
    edit("one", "first")
    git("checkout", "-qb", "side")
    edit("first", "1")
    edit("two", "2")
    for store in "git", "store":
        hotset("update", "squashed", "--fresh=start.txt", "--out=out", "--store", store)
    git("checkout", "-q", "main")
    edit("three", "3")
    git("merge", "-q", "--squash", "side")
    git("tag", "squash", commit("squash"))


def write_stores(fixture):
    init()
    for tag, updates in HISTORY.items():
        git("tag", tag, commit(tag))
        for words in updates:
            for store in "git", "store":
                hotset("update", *words.split(), "--out=out", "--store", store)
        if tag == "pruned":
            git("update-ref", UNPRUNED_REF, REF)
            shutil.copytree("store", fixture / "unpruned", ignore=shutil.ignore_patterns(".lock"))
    for store in "git", "store":
        hotset("prune", "phone", "--drop=pruned", "--store", store)
    write_squash()
    git("bundle", "create", fixture / "repository.bundle", "main", "--tags", REF, UNPRUNED_REF)
    shutil.copytree("store", fixture / "store", ignore=shutil.ignore_patterns(".lock"))
    updates = {tag: HISTORY[tag] for tag in HISTORY if tag != "pruned"}
    answers = ",\n".join(f'"{words}": {json.dumps(ask(words, "git"))}' for words in QUESTIONS)
    (fixture / "known.json").write_text(
        f'{{"updates": {json.dumps(updates, indent=1)},\n"answers": {{\n{answers}\n}}}}\n')


def main():
    fixture = ROOT / "tests/upgrade" / hotset("--version").stdout.split()[1]
    shutil.rmtree(fixture, ignore_errors=True)
    (fixture / "inputs").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(fixture / "inputs")
        write_inputs(Path(scratch))
        os.chdir(shutil.copytree(".", Path(scratch, "work")))
        write_stores(fixture)


if __name__ == "__main__":
    main()
