"""What became of each method between two real releases, by evidence that hotset is not given.

The truth is model-labelled, by the rules below, and is in the form that score-history reads.
"""

import re
import subprocess
import zlib
from collections import defaultdict
from pathlib import Path

CLASS = re.compile(r"L[^;()]+;")
NUMBERED = re.compile(r"\$\d|\$\$|\$Lambda|lambda\$")
DUMPED = re.compile(r"\(in (\S+)\)\n +name +: '(.*)'\n +type +: '(\(.*)'\n +access +: .*\((.*)\)\n"
                    r" +code +(.*?)\n((?:.+\n)*)")
CALLED = re.compile(r"invoke-\S+ \{.*\}, (\S+;)\.(\S+):(\S+)")
MAPPED = re.compile(r" +(\d+:\d+:)?(\S+) (\S+)\((.*)\)\S* -> (\S+)")
GONE = "-"
PRIMITIVES = dict(zip("void boolean byte char short int long float double".split(), "VZBCSIJFD"))


def read_methods(app):
    """The methods with code. A bridge has the method that it calls, and any other has None."""
    dump = subprocess.run(["dexdump", "-d", app], check=True, capture_output=True).stdout
    methods = {}
    for owner, name, signature, access, code, body in DUMPED.findall(dump.decode(errors="replace")):
        called = CALLED.findall(body) if "BRIDGE" in access else []
        if code == "-":
            target = "{}->{}{}".format(*called[-1]) if called else None
            methods[f"{owner}->{name}{signature}"] = target
    return methods


def owner_of(method):
    return method.split("->")[0]


def alone(names, key):
    """Those that share their key with no other, by that key."""
    groups = defaultdict(list)
    for name in names:
        groups[key(name)].append(name)
    return {key: group[0] for key, group in groups.items() if len(group) == 1}


def by_names(old, new, moves):
    """A class whose simple name is unique in both releases may have changed its package, and a
    method that is alone of its name in both its signature."""
    new_classes = {owner_of(method) for method in new}
    was, now = (alone({owner_of(method) for method in side}, lambda name: name.split("/")[-1])
                for side in (old, new))
    namesakes = {was[name]: now[name] for name in was.keys() & now.keys()}

    def follow(match):
        moved = next((match[0].replace(*move, 1) for move in moves
                      if match[0].startswith("L" + move[0])), match[0])
        return moved if moved in new_classes else namesakes.get(match[0], moved)

    was, now = (alone([name for name in side if not side[name]], lambda name: name.split("(")[0])
                for side in (old, new))
    truth = {}
    for method in old:
        successor = CLASS.sub(follow, method)
        if successor not in new and method.split("(")[0] in was:
            successor = now.get(successor.split("(")[0])
        if successor in new and not old[method] and not NUMBERED.search(method):
            truth[method] = new[successor] or successor
    return {method: successor for method, successor in truth.items() if successor in new}


def descriptor(java, classes):
    element = java.rstrip("[]")
    own = PRIMITIVES.get(element) or f"L{classes.get(element, element).replace('.', '/')};"
    return "[" * java.count("[") + own


def read_source_names(mapping):
    """From each method's name in the app to its name in the source, synthetic classes aside. Of
    the lines with one range, the last is the method, and the others were inlined into it."""
    text = Path(mapping).read_text()
    classes = dict(re.findall(r"^(\S+) -> (\S+):$", text, re.M))
    rows, owner = [], None
    for line in text.splitlines():
        residual = re.search(r'residualsignature","signature":"(\(.*)"', line)
        found = MAPPED.fullmatch(line)
        if line.endswith(":") and not line.startswith("#"):
            owner = line.split()[0]
        elif residual:
            rows[-1][3] = residual[1]
        elif found:
            span, result, name, parameters, short = found.groups()
            if span and rows and rows[-1][:3] == [owner, short, span]:
                rows.pop()
            types = "".join(descriptor(one, classes) for one in parameters.split(",") if one)
            rows.append([owner, short, span, f"({types}){descriptor(result, classes)}",
                         f"{result} {name if '.' in name else f'{owner}.{name}'}({parameters})"])
    names = {}
    for owner, short, _, signature, source in rows:
        if "$$" not in owner:
            names.setdefault(f"{descriptor(owner, classes)}->{short}{signature}", source)
    return names


def by_mappings(old, new, folder):
    """A method is the one with its source name and signature."""
    was, now = (read_source_names(folder / f"{side}-mapping.txt") for side in ("old", "new"))
    by_source = alone(new.keys() & now, now.get)
    return {method: by_source.get(source, GONE)
            for source, method in alone(old.keys() & was, was.get).items()}


def derive(folder, moves=(), with_gone=False):
    """Reads old.apk and new.apk, and any old-mapping.txt and new-mapping.txt. A move is one that
    the release notes give, such as org/jdom/=org/jdom2/. The rules are a hashed half of the methods
    with a known successor, and perhaps of those that the mappings say are gone."""
    old, new = read_methods(folder / "old.apk"), read_methods(folder / "new.apk")
    if (folder / "old-mapping.txt").exists():
        truth = by_mappings(old, new, folder)
        unscored = new.keys() - read_source_names(folder / "new-mapping.txt").keys()
    else:
        truth = by_names(old, new, [move.split("=") for move in moves])
        unscored = [name for name in new if new[name]]
    rules = sorted(method for method in truth if zlib.crc32(method.encode()) % 2
                   and (with_gone or truth[method] != GONE))
    (folder / "rules.txt").write_text("".join(f"HSP{method}\n" for method in rules))
    (folder / "truth.tsv").write_text("old\tnew\tkind\n" + "".join(
        f"{method}\t{truth[method]}\t{'same' if truth[method] in (method, GONE) else 'changed'}\n"
        for method in rules))
    (folder / "bridges.txt").write_text("".join(f"{name}\n" for name in sorted(unscored)))
