"""The jobs that must survive faults. Each sets up the work folder, and says what it changes."""

from pathlib import Path

from faults.trials import Job
from support import hotset
from support.dex import apk, numbered, rules
from support.git import commit, git
from support.profman import create, merge, profile

OUTPUTS = ["methods.txt", "reference.prof", "decision.json"]


def configure(store, *targets):
    Path("hotset.yaml").write_text("schema: 1\ntargets:\n" + "".join(
        f"  {name}: {{app: base.apk, fresh: fresh, out: out/{name}, store: {store}, force: true}}\n"
        for name in targets))


def build(count):
    """An app of two dex files, a binary profile of it, and a text profile."""
    helpers = numbered(0, count, "Lapp/Helper;")
    apk("base.apk", numbered(0, count), helpers)
    rules("fresh/rules.txt", numbered(0, count))
    create(rules(Path.home() / "rules.txt", helpers), "fresh/device.prof")


def update(store, targets=("app",)):
    return Job(["update"], [f"out/{name}/{file}" for name in targets for file in OUTPUTS],
               [".git" if store == "git" else store])


def first_update(store):
    init_small()
    configure(store, "app")
    build(3)
    return update(store)


def later_update(store):
    """One target replaces its record of this commit, and one starts from that of the parent."""
    init_small()
    configure(store, "app", "wear")
    build(2)
    hotset("update")
    commit()
    build(3)
    hotset("update", "app")
    build(4)
    return update(store, ("app", "wear"))


def update_without_the_app():
    """It removes the reference.prof that no longer matches the list."""
    build(2)
    words = ["update", "--store=none", "--out=out", "--fresh=fresh/rules.txt"]
    hotset(*words, "--app=base.apk")
    build(3)
    return Job(words, [f"out/{file}" for file in OUTPUTS])


def init_small():
    """A repository without the sample hooks, which each trial would have to read."""
    git("init", "-q", "--template=")
    return commit()


def record(number, *flags, **options):
    fresh = rules(Path.home() / "rules.txt", numbered(number, number + 1))
    hotset("update", "--force", "--fresh", fresh, "--out", Path.home() / "out", *flags, **options)


def sync_folders():
    """Each side lacks a record, they differ in one, and one is pruned."""
    for number, (store, revision) in enumerate([("ours", "old"), ("ours", "a"), ("ours", "both"),
                                                ("theirs", "b"), ("theirs", "both")]):
        record(number, "--store", store, "--revision", revision)
        if revision == "old":
            Path("theirs").mkdir()
            hotset("sync", "--store=ours", "theirs")
    hotset("prune", "--store=theirs", "--drop=old")
    return Job(["sync", "--store=ours", "theirs"], stores=["ours", "theirs"])


def sync_git():
    """The same but for the pruned one, with a remote."""
    ids = [init_small(), commit(), commit()]
    git("clone", "-q", "--bare", "--template=", ".", "remote.git")
    git("remote", "add", "origin", "remote.git")
    for number, (folder, revision) in enumerate([(".", 0), (".", 2), ("remote.git", 1),
                                                 ("remote.git", 2)]):
        record(number, "--revision", ids[revision], cwd=folder)
    return Job(["sync"], stores=[".git", "remote.git"])


def prune(store):
    first = init_small()
    record(0, "--store", store)
    commit()
    record(1, "--store", store)
    return Job(["prune", "--store", store, "--drop", first], repeated=(0, 3),
               stores=[".git" if store == "git" else store])


def profman_merge():
    inputs = [profile(f"{number}.prof", number * 50, number * 50 + 50) for number in range(1, 6)]
    profile("ref.prof", 0, 50)
    return Job(["profman", "--apk=base.apk", *merge("ref.prof", *inputs)], ["ref.prof"],
               success=1, failures=(4, 5), repeated=(1, 2))


JOBS = {
    "first-update-git": lambda: first_update("git"),
    "first-update-folder": lambda: first_update("store"),
    "later-update-git": lambda: later_update("git"),
    "later-update-folder": lambda: later_update("store"),
    "update-without-the-app": update_without_the_app,
    "sync-git": sync_git,
    "sync-folders": sync_folders,
    "prune-git": lambda: prune("git"),
    "prune-folder": lambda: prune("store"),
    "profman-merge": profman_merge,
}
