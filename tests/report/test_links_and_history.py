"""The page at every run, and its address, in Chromium and in Firefox."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from explain.asking import explain, record
from report.histories import counted, real_history
from support import ROOT, git, hotset
from support.dex import numbered, rules
from support.runs import update

# Only the rows in view are elements, so this makes the list as high as all of them for a moment.
READ_ROWS = """
const list = document.getElementById('list');
function resize(height) {
  list.style.height = height;
  list.dispatchEvent(new Event('scroll'));
}
resize(`${list.scrollHeight}px`);
const rows = [...list.querySelectorAll('.row')].map(({children: [flags, name, group, status]}) =>
  [group.textContent + '.' + name.title, flags.textContent, status.textContent]);
list.firstElementChild.replaceChildren();
resize('');
return rows;
"""


def rows(page, tab):
    page.click(f"#tab-{tab}")
    return Counter(map(tuple, page.driver.execute_script(READ_ROWS)))


def paste(page, text):
    page.driver.execute_script("""const search = document.getElementById('search');
        search.value = arguments[0];
        search.dispatchEvent(new Event('input'));""", text)


def as_rows(matches):
    return Counter((one["short_name"], one["flags"] or "C", one["status"]) for one in matches)


def without_status(found):
    return Counter(row[:2] for row in found.elements())


def choose_run(page, position):
    page.driver.find_elements("css selector", "#chart .column")[position].click()


def view(page):
    return [page.one("#revision"), page.each("#crumbs button"), page.each("#story h3"),
            page.one("[aria-selected=true][role=tab]"), page.one("#search", "element.value")]


@pytest.mark.parametrize("is_minified", [False, True], ids=["plain", "minified"])
def test_the_list_is_that_of_log_and_explain_at_every_run(any_page, is_minified):
    page, history = any_page, real_history(is_minified)
    page.open()
    visited = set()
    for position in range(len(history.runs)):
        choose_run(page, position)
        place = page.place()
        (run,) = [one for one in history.runs
                  if (one.revision, one.number) == (place["revision"], int(place.get("run", 1)))]
        visited.add(id(run))
        decision = history.logged(run)
        methods, classes = counted(decision["methods"]), counted(decision["classes"])
        assert page.one("#outcome").lower() == decision["verdict"]
        assert page.each(".figure")[0] == f"{methods[0]:,}"
        assert page.each("#notices p") == []
        for tab, of_methods, of_classes in zip(["added", "lost", "carried"], methods, classes):
            kinds = Counter(flags == "C" for _, flags, _ in rows(page, tab).elements())
            assert [kinds[False], kinds[True]] == [of_methods, of_classes]
        shown, told = rows(page, "all"), as_rows(run.entries)
        assert without_status(shown) == without_status(told)
        unbound = sum(status == "unbound" for *_, status in (shown - told).elements())
        assert unbound == (shown - told).total() == sum(
            decision[kind]["unbound"] for kind in ("methods", "classes"))
    assert len(visited) == len(history.runs)


def test_the_chosen_method_is_followed_back_through_its_rename(any_page):
    page, history = any_page, real_history(False)
    renamed = next(one for one in history.runs[1].entries if one["listed_as"] and one["flags"]
                   and one["listed_as"].split("(")[0] != one["name"].split("(")[0])
    page.open()
    page.press("/", renamed["name"])
    page.click("#row-0")
    assert page.one("#story > code") == renamed["name"]
    choose_run(page, 0)
    assert page.one("#story > code") == renamed["listed_as"]
    assert page.each("#story li b") == ["Seen", "Entered"]
    assert page.one(".row[aria-selected=true] .status") == "listed"
    assert page.each("#treemap > .tile", "element.title")[0].endswith("added")


def test_a_reload_keeps_the_view_and_back_returns_to_the_one_before(any_page):
    page = any_page
    git.init()
    record("one", numbered(0, 300, "Lcom/app/Feed;") + numbered(0, 200, "Lorg/json/Parser;"))
    record("two", numbered(300, 310, "Lcom/app/Feed;"))
    page.open()
    views = [view(page)]
    for step in [lambda: choose_run(page, 0), lambda: page.click("#ranking tr + tr button"),
                 lambda: page.press("/", "m0001"), lambda: page.click("#row-3")]:
        step()
        views.append(view(page))
    assert views[-1][1:] == [["all packages", "org.json"], ["Parser.m00013"], "Added10", "m0001"]
    assert page.place()["run"] == "1"
    page.driver.refresh()
    while views:
        assert view(page) == views.pop()
        if views:
            page.driver.back()
    page.driver.get(page.address + "#revision=f00&package=no.such&entry=LNone;&run=x&smallest=y")
    assert page.one("#notices") == "This link is for f00, of which this page has no record."
    assert page.one("#story").startswith("LNone;The profile has not had")


def test_a_search_finds_what_explain_finds(any_page):
    page = any_page
    real_history(False)
    page.open()
    for typed in ["Joiner#appendTo", "10:11:12.130 E Log: \tat com.google.common.base.Absent.get()",
                  "\tat com.google.common.base.Joiner.appendTo(Joiner.java:9)",
                  "HSPLcom/google/common/base/**->get*(**)**", "Lkotlin/*/A*;", "HSP**->g?t(I)**",
                  "Lcom/google/common/base/Joiner;->*", "com.google.common.base.*", "hashCode",
                  "void kotlin.collections.ArraysKt___ArraysKt.reverse(int[])", "multiMAP", "(I)",
                  "Lcom/google/common/base/Absent;", "Absent.<clinit>()", "nosuchname"]:
        paste(page, typed)
        told = as_rows(explain(typed)["matches"])
        assert rows(page, "all") == told, typed
        assert bool(told) == (typed != "nosuchname"), typed
    paste(page, "")
    page.click("#tab-added")
    for text in page.each(".row", "element.innerText")[:6]:
        paste(page, " ".join(text.split()))
        assert text in page.each(".row", "element.innerText") and len(page.each(".row")) < 9, text


def test_it_appears_when_its_hidden_frame_is_shown(any_page):
    page = any_page
    git.init()
    record("one", numbered(0, 300))
    page.open()
    Path("outer.html").write_text('<iframe src="report.html" width="1000" height="1200" hidden>')
    page.visit("outer.html")
    page.driver.execute_script("document.querySelector('iframe').hidden = false")
    page.driver.switch_to.frame(0)
    page.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
    assert page.each(".tile", "element.offsetWidth")[0] > 400
    assert len(page.each("#chart circle")) == 1 and len(page.each(".row")) > 12
    page.driver.switch_to.default_content()


def test_names_and_figures_can_be_read_on_a_phone(page):
    owner = "Lcom/google/common/collect/AbstractMapBasedMultimap$WrappedCollection$WrappedIterator;"
    git.init()
    record("A subject that is far too long for one line of a telephone's screen",
           [f"{owner}->validateIterator{number}(Ljava/lang/Object;)V" for number in range(9)])
    page.open(width=390)
    assert page.one("html", "element.scrollWidth") <= 390
    is_whole = "element.scrollWidth <= element.clientWidth"
    assert all(page.each(".member, .gauge p, #revision, #found, #ranking td", is_whole))
    assert page.each(".member") == [f"validateIterator{number}" for number in range(9)]
    assert min(page.each(".owner", "element.clientWidth")) > 200


def test_tiles_can_be_sized_by_bytes_and_packages_are_ranked(page):
    def areas():
        return {title.split(":")[0]: area for title, area in page.each(
            "#treemap button", "[element.title, element.offsetWidth * element.offsetHeight]")}

    history = real_history(False)
    page.open("--revision", history.runs[0].revision)
    by_methods = areas()
    page.click("#by-bytes")
    title = page.one("[title^='kotlin:']", "element.title")
    whole = sum(int(one.split(" of ")[1].split()[0].replace(",", "")) for one in page.each(
        "[title^='kotlin:'], [title^='kotlinx.coroutines:'], [title^='com.google:']",
        "element.title"))
    share = int(title.split(" of ")[1].split()[0].replace(",", "")) / whole
    box = page.one("#treemap", "element.offsetWidth * element.offsetHeight")
    assert areas()["kotlin"] / box == pytest.approx(share, abs=0.01)
    assert areas()["kotlin"] > 1.1 * by_methods["kotlin"]
    assert [[row[0], row[1]] for row in page.each(
        "#ranking tbody tr", "[...element.children].map(cell => cell.textContent)")][:3] == [
        [one["name"], str(one["methods"])]
        for one in history.logged(history.runs[0])["packages"][:3]]


def test_it_says_what_it_lacks(page):
    git.init()
    first = record("one", numbered(0, 200))
    second = record("two", numbered(200, 210))
    update("--fresh", rules("again.txt", numbered(210, 215)))
    update("--fresh", "two.txt")
    head = git.commit("three")
    hotset("prune", "--drop", first)
    page.open()
    assert page.one("#head-notice") == (
        f"HEAD, {head[:7]} (three), has no record. The nearest is that of {second[:7]} (two).")
    repeated, pruned = page.each("#notices p")
    assert "repeated this run" in repeated and page.one("#tab-added") == "Added10"
    assert pruned.startswith(f"The list is incomplete: the record of {first[:7]} was pruned")


def test_records_of_the_first_release_are_shown_as_far_as_they_tell(page):
    shutil.copytree(ROOT / "tests/upgrade/0.1.0/store", "store")
    page.open("phone", "--store", "store")
    assert page.one("#units", "element.hidden")
    assert rows(page, "all").total() == explain("L", "--target", "phone", "--store",
                                                "store")["match_count"] > 0
