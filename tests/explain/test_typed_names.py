"""A name is found however it is typed or pasted."""

import pytest

from explain.asking import explain, names, record, story
from support import git, hotset, shared
from support.dex import numbered
from support.runs import refusal, update

FEED = "Lcom/example/Feed;"
BIND, OVERLOAD = f"{FEED}->bind(I)V", f"{FEED}->bind(Ljava/lang/String;)V"
BIND_ALL, NEW = f"{FEED}->bindAll()V", f"{FEED}-><init>()V"
INNER = "Lcom/example/Feed$Row;->draw()V"
OTHER = "Lorg/other/NewsFeed;->bind(I)V"
PLAIN = "LPlain;->größe()V"


def test_every_spelling_finds_the_closest_matches():
    git.init()
    record("one", [FEED, BIND, OVERLOAD, BIND_ALL, NEW, INNER, OTHER, PLAIN])
    whole_class = [FEED, NEW, BIND, OVERLOAD, BIND_ALL]
    expected = {
        f"HSP{BIND}": [BIND],
        f"  SP{BIND}\r\n": [BIND],
        f"H{BIND}+Lcom/example/Row;": [BIND],
        BIND: [BIND],
        FEED: [FEED],
        f"{FEED}->bind(J)V": [],
        f"HSP{FEED}->bind": [BIND, OVERLOAD],
        "com/example/Feed;->bind(I)": [BIND],
        "bind(I)": [BIND, OTHER],
        "com.example.Feed.bind": [BIND, OVERLOAD],
        "com.example.Feed#bind": [BIND, OVERLOAD],
        "Feed::bind": [BIND, OVERLOAD],
        "void com.example.Feed.bind(int, long)": [BIND, OVERLOAD],
        "\tat com.example.Feed.bind(Feed.kt:12)": [BIND, OVERLOAD],
        "01-02 10:11:12.130 E AndroidRuntime: \tat com.example.Feed.bind(Feed.kt:12)": [
            BIND, OVERLOAD],
        "Feed.<init>": [NEW],
        "com.example.Feed": whole_class,
        "Feed": whole_class,
        "com.example.Feed.Row.draw": [INNER],
        "Feed$Row": [INNER],
        "bind": [BIND, OVERLOAD, OTHER],
        "bindall": [BIND_ALL],
        "org.other": [OTHER],
        "org.other.*": [OTHER],
        "Lorg/**->**(I)V": [OTHER],
        "HSPLcom/example/**->bind*(**)**": [BIND, OVERLOAD, BIND_ALL],
        f"HSP{FEED}->*": whole_class,
        "Plain.größe": [PLAIN],
        f"HSP{PLAIN}": [PLAIN],
        "...": [],
    }
    assert {typed: names(typed) for typed in expected} == expected


def test_many_matches_are_cut_short_only_for_people():
    git.init()
    record("one", numbered(0, 25))
    text = hotset("explain", "app.Main").stdout
    assert text.count("Lapp/Main;") == 10
    assert text.endswith("and 15 more: give more of the name, or --all\n")
    assert hotset("explain", "app.Main", "--all").stdout.count("Lapp/Main;") == 25
    assert explain("app.Main")["match_count"] == len(names("app.Main")) == 25


def test_a_name_that_was_never_there_is_an_answer():
    git.init()
    record("one", numbered(0, 5), app=numbered(0, 3))
    text = hotset("explain", "m00004").stdout
    assert text.startswith("Nothing like `m00004` is listed or pending")
    assert "2 unmatched methods" in text
    assert "is empty" in refusal("explain", " ", status=2)


@pytest.mark.parametrize("typed", [
    "Geo.Shapes.Box`1.Put", "Box`1:Put", "[Shapes]Geo.Shapes.Box`1:Put void(T)", "box`1.pu"])
def test_mono(typed):
    git.init()
    update("--fresh", shared("corpus/mono/aprof/app-v1-generics.aprof"))
    exact = "[Shapes]Geo.Shapes.Box`1<[mscorlib]System.Int64>:Put void(long)"
    assert exact in names(typed)
    assert all(":Put " in name for name in names(typed))
    assert story(exact) == [
        "listed", ("seen", "first", "app-v1-generics.aprof"), ("entered", "first")]


def test_dartino():
    git.init()
    update("--fresh", shared("corpus/dartino/ticks_plain.ticks"),
           "--app", shared("corpus/dartino/app.info.json"))
    assert names("Foo") == ["Foo.==", "Foo.work"]
    assert story("work") == ["listed", ("seen", "first", "ticks_plain.ticks"), ("entered", "first")]
