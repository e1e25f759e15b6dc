"""`check --staged`: the index, and the sources that a commit deletes or moves."""

import random
from pathlib import Path

import pytest

from check.shop import BULK, check, found, texts, write
from support import hotset
from support.git import commit, git, init

RULES = "app/src/main/baseline-prof.txt"


def start(sources, *rules):
    init()
    write(RULES, *rules)
    for path, text in sources.items():
        write(path, text)
    git("add", ".")
    commit()


def dead_lines():
    return sorted(finding["line"] for finding in check("--staged")["findings"]
                  if finding["severity"] == "note")


def test_the_staged_content_counts_and_not_the_work_tree():
    git("init", "-q")
    write(RULES, "La;", "La;")
    git("add", ".")
    write(RULES, "La;")
    assert found("--staged") == found("--staged", RULES) == [(2, "error", "duplicate")]
    assert check("--staged", cwd="app")["files"] == ["src/main/baseline-prof.txt"]
    git("add", ".")
    write(RULES, "nonsense")
    assert found("--staged") == []
    Path(RULES).unlink()
    assert check("--staged")["files"] == [RULES]


def test_it_needs_no_build_but_a_repository():
    write("hotset.yaml", "schema: 1", "targets:", "  app:",
          "    {app: old.apk, mapping: m.txt, rules: [own, generated.txt]}")
    assert "inside a git work tree" in hotset("check", "--staged", status=4).stderr
    start({"old.apk": "no zip", "own/a.txt": "La;"}, "La;")
    assert check("--staged")["files"] == ["own/a.txt", RULES]
    assert "not in git's index" in hotset("check", "--staged", write("new.txt"), status=3).stderr


@pytest.mark.parametrize("setting", [("update-index", "--split-index"),
                                     ("sparse-checkout", "set", "--sparse-index", "docs")])
def test_indexes_of_large_repositories(setting):
    start({"docs/a.md": ""}, "La;", "La;")
    git(*setting)
    assert found("--staged") == [(2, "error", "duplicate")]


def test_fix_mends_the_work_tree_and_keeps_what_is_not_staged():
    start({}, "La;", "La;")
    write(RULES, "La;", "La;", "Lb;")
    result = check("--staged", "--fix")
    assert (result["errors"], result["mended"]) == (1, [RULES])
    assert Path(RULES).read_text() == "La;\nLb;\n"
    assert git("diff", "--cached") == ""


def test_a_collapse_against_head_but_not_rules_that_change_files():
    start({}, *BULK)
    write(RULES, *BULK[:5])
    git("add", ".")
    assert found("--staged") == [(1, "error", "collapse")]
    write("app/src/main/baselineProfiles/more.txt", *BULK[5:])
    git("add", ".")
    assert found("--staged") == []


def test_a_deleted_java_file():
    source = r'''/* package no; */ package com.a;
        @Uses(value = Other.class) public enum Cart { ; class Other {} char c = '{'; }
        // class Remark
        record Line(String text) { static String s = """
            }\""" class Quoted {"""; }
        @interface Marker {}'''
    start({"Cart.java": source}, "Lcom/a/Cart;", "HLcom/a/Cart$1;->f()V", "Lcom/a/Line;",
          "Lcom/a/Marker;", "HLcom/b/B;->f(I[Lcom/a/Cart;)V", "HLcom/a/Cart$*;->**(**)**",
          "Lcom/a/CartKt;", "Lcom/a/Other;", "Lcom/a/Remark;", "Lcom/a/Quoted;", "Lcom/a/**")
    assert found("--staged") == []
    git("rm", "-q", "Cart.java")
    assert dead_lines() == [1, 2, 3, 4, 5, 6]
    assert texts("--staged")[0] == (
        "4 rules name Lcom/a/Cart; of Cart.java, which this commit deletes")


def test_a_deleted_kotlin_file_whose_folder_and_name_say_nothing():
    source = '''\ufeffpackage com.`in`.a\r
        /* /* nested */ class Remark */
        val type = Other::class
        val text = "${listOf("}").map { "{" }} class Quoted"
        val thing = object : Other() {}
        enum class Size
        data object `Empty`
        fun interface Action { fun run() }'''
    start({"x/my-views.kt": source}, *[f"Lcom/in/a/{name};" for name in [
        "Size", "Empty", "Action", "My_viewsKt$text$1", "ComposableSingletons$My_viewsKt",
        "Other", "Remark", "Quoted", "val"]])
    git("rm", "-q", "x/my-views.kt")
    assert dead_lines() == [1, 2, 3, 4, 5]


def test_kotlin_files_that_name_their_class():
    start({"A.kt": '@file:JvmName("Tools")\npackage a\nfun f() {}',
           "B.kt": '@file:[JvmName("Many") JvmMultifileClass]\npackage a\nfun g() {}'},
          "La/Tools;", "La/Many__BKt;", "La/AKt;", "La/Many;")
    git("rm", "-q", "A.kt", "B.kt")
    assert dead_lines() == [1, 2]


def test_a_move_to_another_package_names_the_new_class():
    start({"a/Cart.java": "package a; class Cart {}"}, "La/Cart;")
    git("mv", "a", "b")
    assert found("--staged") == []
    write("b/Cart.java", "package b; class Cart {}")
    git("add", ".")
    finding = check("--staged")["findings"][0]
    assert finding["nearest"] == "Lb/Cart;" and "moves to b/Cart.java" in finding["text"]
    write(RULES, "Lb/Cart;")
    git("add", ".")
    assert found("--staged") == []


def test_classes_that_live_on_elsewhere():
    start({"free/Ads.kt": "package a\nclass Ads", "paid/Ads.kt": "package a\nclass Ads",
           "Old.java": "package a; class Old {}", "All.kt": "package a"}, "La/Ads;", "La/Old;")
    git("rm", "-q", "free/Ads.kt", "Old.java")
    write("All.kt", "package a", "class Old")
    git("add", ".")
    assert found("--staged") == []


def test_sources_that_would_not_compile():
    choose = random.Random(1)
    pieces = ['"', '"""', "${", "}", "{", "(", ")", "/*", "*/", "'", "\\", "`", "\0", ".", "\n",
              " class ", " package ", " JvmName(", "é"]
    sources = {f"S{number}.{choose.choice(['kt', 'java'])}": "".join(choose.choices(pieces, k=30))
               for number in range(200)}
    sources["Deep.kt"] = "package a\nclass Deep\n" + '"${' * 100000
    start(sources, "La/Deep;")
    git("rm", "-q", *sources)
    assert dead_lines() == [1]
