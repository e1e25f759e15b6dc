"""A compile keeps what people have written in the checked-in file."""

from pathlib import Path

import pytest

from support import hotset
from support.dex import apk, numbered, rules
from support.runs import listed, refusal, update

CART, FEED = numbered(0, 300, "Lapp/Cart;"), numbered(0, 300, "Lapp/Feed;")
KEPT = Path("baseline-prof.txt")


def spelled(methods, flags="HSP"):
    return [f"{flags}{name}" for name in methods]


def compile_with(*lines, fresh, ending="\n", flags=("--merge=follow",)):
    if lines:
        KEPT.write_bytes("".join(line + ending for line in lines).encode())
    return update("--app", apk("app.apk", CART + FEED), "--reference", KEPT, f"--emit=text={KEPT}",
                  "--fresh", rules("fresh.txt", fresh), *flags)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_comments_and_wildcards_stay_where_they_are(ending):
    head = ["# Always.", "HSPLapp/Cart;->m000**(**)**", "", "# By hand.",
            f"HSP{FEED[299]}  # scrolling"]
    compile_with(*head, f"HSP{FEED[298]} # gone", "", "# Recorded.", *spelled(FEED[50:150]),
                 "", "# The end.", fresh=CART[90:110] + FEED[:100] + FEED[160:200] + FEED[299:],
                 ending=ending)
    assert KEPT.read_bytes().decode().split(ending) == [
        *head, "# gone", "", "# Recorded.", *spelled(CART[100:110] + FEED[:100] + FEED[160:200]),
        "", "# The end.", ""]
    assert listed() == spelled(CART[:110] + FEED[:100] + FEED[160:200] + FEED[299:])


def test_what_a_wildcard_matches_is_never_dropped():
    assert compile_with("HSPLapp/Cart;->**(**)**", fresh=FEED)["verdict"] == "compile"
    decision = compile_with(fresh=FEED)
    assert (decision["verdict"], decision["methods"]["dropped"]) == ("skip", 0)
    assert compile_with(fresh=FEED, flags=["--exclude-type=Cart"])["verdict"] == "skip"


def test_a_rule_is_written_if_it_adds_a_flag_to_the_wildcard():
    compile_with("HLapp/Cart;->**(**)**", f"H{CART[0]}", f"HS{CART[1]}", fresh=CART[2:3],
                 flags=["--force"])
    assert listed(KEPT) == ["HLapp/Cart;->**(**)**", f"HS{CART[1]}", "", f"HSP{CART[2]}"]


def test_a_file_that_is_sorted_by_name_stays_so():
    lines = ["# Recorded.", *[f"{'P' if n % 2 else 'HSP'}{name}" for n, name in enumerate(FEED)]]
    compile_with(*lines, fresh=CART, flags=[])
    assert listed(KEPT) == [lines[0], *spelled(CART), *lines[1:]]
    hotset("check", KEPT, "--order=name")


def test_a_file_of_exact_rules_alone_is_written_as_ever():
    compile_with(*spelled(FEED[::-1]), "", fresh=CART, ending="\r\n", flags=[])
    assert KEPT.read_bytes() == Path("out/methods.txt").read_bytes()


def test_a_wildcard_does_not_hide_a_collapse():
    compile_with("HSPLapp/Cart;->**(**)**", fresh=FEED[:200])
    assert "from 200 hot methods to 10" in refusal(
        "update", "--app=app.apk", "--reference", KEPT, "--merge=follow", "--out=out",
        "--fresh", rules("cut.txt", FEED[:10]))


def test_wildcards_are_kept_without_an_app():
    KEPT.write_text("HSPLapp/Cart;->**(**)**\n")
    flags = ["--reference", KEPT, f"--emit=text={KEPT}", "--merge=follow", "--fresh"]
    for fresh, reason in (CART[:150] + FEED, "new-methods"), (CART[150:] + FEED, "small-delta"):
        assert update(*flags, rules("fresh.txt", fresh))["reason"] == reason
        assert listed() == listed(KEPT) == ["HSPLapp/Cart;->**(**)**", "", *spelled(FEED)]
