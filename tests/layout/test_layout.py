"""The rules of docs/architecture.md. Each is also tried on a source that breaks it."""

import graphlib
import re

import pytest

from support import ROOT

LEVELS = ["base", "profile", "formats", "store", "engine", "runtimes", "commands", "compat", "cli"]
FORMATS_OF_CODE = {"dex", "cil"}
SYSTEM = re.compile(r"<(sys/.*|net.*|arpa/.*|unistd|fcntl|dirent|pthread|spawn|poll|signal|dlfcn"
                    r"|win.*|io|process|mach.*)\.h>")
SOURCES = {path.relative_to(ROOT / "src").as_posix(): path.read_text(encoding="utf-8")
           for path in (ROOT / "src").rglob("*.[ch]")}


def includes(sources):
    """Pairs of a file and a header of ours that it includes."""
    return [(path, name) for path, text in sources.items()
            for name in re.findall(r'^\s*#\s*include\s*["<]([^">]+)', text, re.MULTILINE)
            if name in sources]


def includes_by_relative_path(sources):
    """Such an include would escape the other rules."""
    return [(path, name) for path, text in sources.items()
            for name in re.findall(r'#\s*include\s*"([^"]+)', text)
            if name not in sources and not name.endswith(".pb-c.h")]


def includes_that_point_down(sources):
    return [(path, name) for path, name in includes(sources)
            if LEVELS.index(name.split("/")[0]) > LEVELS.index(path.split("/")[0])]


def formats_in_the_engine(sources):
    return [(path, name) for path, name in includes(sources)
            if path.startswith(("engine/", "store/")) and name.startswith("formats/")]


def runtimes_named_in_the_engine(sources):
    """By a runtime's folder, name or title, in code, a message or a comment."""
    words = {"coreclr", "dotnet", r"\.net"}
    for path, text in sources.items():
        for fields in re.findall(r"^const hs_runtime \w+ = \{(.*?)^\};", text, re.M | re.S):
            words |= {path.split("/")[1], *re.findall(r'\.(?:name|title) = "(\w+)"', fields)}
    assert {"android", "art", "Mono", "dartino"} <= words
    named = re.compile(rf"(?<![a-z])({'|'.join(words)})(?![a-z])", re.IGNORECASE)
    return [(path, word) for path, text in sources.items() if path.startswith("engine/")
            for word in named.findall(path + text)]


def neighbours_that_include_one_another(sources):
    pairs = [(path.split("/"), name.split("/")) for path, name in includes(sources)]
    return [(path, name) for path, name in pairs
            if path[0] == name[0] and path[0] in ("formats", "runtimes", "compat")
            and path[1] != name[1] and name[1] not in FORMATS_OF_CODE | {"dotnet.h"}]


def android_in_the_general_checks(sources):
    """They call into android/, but through headers that bring no format with them."""
    pairs = includes(sources)
    reached = [path for path in sources if re.fullmatch(r"commands/check/[^/]+", path)]
    for user in reached:
        reached += [name for path, name in pairs if path == user and name not in reached]
    return [name for name in reached if name.startswith(("formats/", "runtimes/"))]


def system_headers_outside_os(sources):
    return [(path, name) for path, text in sources.items() if not path.startswith("base/os/")
            for name in SYSTEM.findall(text)]


def system_calls_outside_base(sources):
    return [(path, name) for path, text in sources.items() if not path.startswith("base/")
            for name in re.findall(r"\bhs_os_\w+", text)]


def conditions_on_the_system(sources):
    """Only a header's guard and libgit2's version decide what is compiled."""
    return [(path, condition) for path, text in sources.items()
            for condition in re.findall(r"^\s*#\s*(?:el)?if.*", text, re.MULTILINE)
            if not re.search(r"ifndef HS_\w+_H$|git2", condition, re.IGNORECASE)]


def circle_in(pairs):
    graph = graphlib.TopologicalSorter()
    for user, used in pairs:
        if user != used:
            graph.add(user, used)
    try:
        graph.prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def circle_of_includes(sources):
    """A header and the source file of its name count as one."""
    return circle_in((path[:-2], name[:-2]) for path, name in includes(sources))


def circle_of_calls(sources):
    """The files of base/os implement one header together."""
    code = {path: re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
            for path, text in sources.items() if re.fullmatch(r"(?!base/os/).*\.c", path)}
    homes = {name: path for path, text in code.items()
             for name in re.findall(r"^(?!static)(?:\w[^\n(=;]*\b)?(hs_\w+)\(", text, re.MULTILINE)}
    return circle_in((path, homes[name]) for path, text in code.items()
                     for name in re.findall(r"\bhs_\w+", text) if name in homes)


BREACHES = [
    (includes_by_relative_path, "engine/build.c", '#include "../formats/dex/dex.h"'),
    (includes_that_point_down, "engine/build.c", '#include "runtimes/mono/mono.h"'),
    (includes_that_point_down, "engine/carry.c", '#include "commands/update/origins.h"'),
    (includes_that_point_down, "compat/profman/merge.c", "#include <cli/commands.h>"),
    (formats_in_the_engine, "engine/build.h", '#include "formats/dex/dex.h"'),
    (runtimes_named_in_the_engine, "engine/build.c", "extern const hs_runtime hs_mono_runtime;"),
    (runtimes_named_in_the_engine, "engine/build.c", 'hs_runtime_named("art");'),
    (runtimes_named_in_the_engine, "engine/inputs.h", "/* Only Android has these. */"),
    (neighbours_that_include_one_another, "formats/perf/java.c", '#include "formats/art/rule.h"'),
    (neighbours_that_include_one_another, "runtimes/dartino/read.c",
     '#include "runtimes/mono/mono.h"'),
    (android_in_the_general_checks, "commands/check/target.c", '#include "formats/art/rule.h"'),
    (android_in_the_general_checks, "commands/check/android/size.h",
     '#include "formats/art/rule.h"'),
    (system_headers_outside_os, "store/folder.c", "#include <unistd.h>"),
    (system_headers_outside_os, "base/file.c", "#include <windows.h>"),
    (system_calls_outside_base, "store/folder.c", "    hs_os_remove(path);"),
    (conditions_on_the_system, "base/file.c", "#ifdef _WIN32"),
    (circle_of_includes, "engine/build.c", '#include "engine/inputs.h"'),
    (circle_of_calls, "engine/registry.c", "    hs_build_describe(build);"),
]


@pytest.mark.parametrize("find_breaches", dict.fromkeys(rule for rule, _, _ in BREACHES))
def test_the_sources_keep_the_rule(find_breaches):
    assert find_breaches(SOURCES) == []


@pytest.mark.parametrize("find_breaches, path, line", BREACHES)
def test_a_breach_is_found(find_breaches, path, line):
    assert find_breaches({**SOURCES, path: f"{SOURCES[path]}{line}\n"})
