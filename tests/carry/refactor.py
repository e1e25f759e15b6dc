"""Refactors any app at random, as smali text, and says what became of each method.

    python3 refactor.py APP FOLDER [SEED] [--no-lines]

writes old.dex, new.dex, rules.txt and truth.tsv, in the form that score-carry reads. The result
does not run. It is harsher than the corpus's pair: a quarter of the changed methods get another
body, and new methods and classes are added that are edited copies of old ones.
"""

import random
import re
import subprocess
import sys
import zipfile
from pathlib import Path

METHOD = re.compile(r"^\.method (.*? )?(\S+?)(\(\S*\)\S+)\n(.*?)^\.end method\n", re.M | re.S)
CLASS = re.compile(r"L[\w/$-]+;")
CALL = re.compile(r"(L[\w/$-]+;)->([^\s(:]+)(\(\S*\)\S+)")
NUMBER = re.compile(r"(?:(?<=\$)|(?<=\$\$ExternalSyntheticLambda)|(?<=lambda-))\d+(?=[$;]|$)")
STATEMENT = re.compile(r"    (invoke-|const|[is]get|[is]put|check-cast|new-instance|add-|if-)")
ANNOTATION = re.compile(r"^ *\.annotation .*?^ *\.end annotation\n", re.M | re.S)
DEBUG = r"^ *\.(local |end local|restart local|param |end param|source {}).*\n"


class Class:
    def __init__(self, text):
        self.name = text.split("\n", 1)[0].split()[-1]
        self.head = METHOD.sub("", text)
        self.methods = [[m[1] or "", m[2], m[3], m[4]] for m in METHOD.finditer(text)]

    def text(self):
        return self.head + "".join(f".method {access}{name}{signature}\n{body}.end method\n"
                                   for access, name, signature, body in self.methods)


def disassemble(app, folder, keeps_lines):
    """The classes of the app's first dex file."""
    dex = folder / "first.dex"
    dex.write_bytes(zipfile.ZipFile(app).read("classes.dex"))
    subprocess.run(["baksmali", "d", "--ac", "false", dex, "-o", folder / "smali"], check=True)
    debug = re.compile(DEBUG.format("" if keeps_lines else "|line "), re.M)
    return [Class(debug.sub("", ANNOTATION.sub("", path.read_text())))
            for path in sorted((folder / "smali").rglob("*.smali"))]


def assemble(texts, dex):
    source = dex.with_suffix("")
    source.mkdir()
    for number, text in enumerate(texts):
        (source / f"{number}.smali").write_text(text)
    subprocess.run(["smali", "a", "--api", "28", source, "-o", dex], check=True)
    assert dex.exists(), "smali has refused the text"


def nest_of(name):
    return name[:-1].split("$")[0]


def package_of(name):
    return name[:name.rfind("/") + 1] or "L"


class Refactoring:
    def __init__(self, classes, seed):
        self.random = random.Random(seed)
        self.defined = {c.name for c in classes}
        nests = sorted({nest_of(name) for name in self.defined})
        self.packages = {old: f"Lmoved/{self.word()}/"
                         for old in self.some(map(package_of, nests), .08) if old != "L"}
        self.nests = {old: package_of(old) + self.word() for old in self.some(nests, .12)}
        self.shifted = set(self.some(nests, .3))
        selectors = {(m[1], m[2]) for c in classes for m in c.methods if "$" not in m[1]}
        self.names = {old: self.word() for old in self.some(selectors, .12) if old[0][0] != "<"}
        direct = [(c.name, m[1], m[2]) for c in classes for m in c.methods
                  if "private" in m[0] or "static" in m[0] and m[1] != "<clinit>"]
        self.widened = set(self.some(direct, .04))
        self.deleted = set(self.some(direct, .05))
        self.statements = [line for c in classes for m in c.methods for line in m[3].split("\n")
                           if re.match(r"    (invoke-\w+ |const-string |sget)", line)]

    def word(self):
        return f"Z{self.random.getrandbits(48):x}"

    def some(self, items, share):
        return [item for item in sorted(set(items)) if self.random.random() < share]

    def shift(self, name, owner):
        if nest_of(owner) not in self.shifted:
            return name
        return NUMBER.sub(lambda number: str(int(number[0]) + 1).zfill(len(number[0])), name)

    def type(self, name):
        if name not in self.defined:
            return name
        nest = nest_of(name)
        name = self.nests.get(nest, nest) + self.shift(name[len(nest):], name)
        package = package_of(name)
        return self.packages.get(package, package) + name[len(package):]

    def types(self, text):
        return CLASS.sub(lambda found: self.type(found[0]), text)

    def member(self, owner, name, signature):
        """The new name and signature, still in the old types."""
        if owner not in self.defined:
            return name, signature
        wider = signature.replace("(", "([[S") if (owner, name, signature) in self.widened else None
        return self.shift(self.names.get((name, signature), name), owner), wider or signature

    def edit(self, body):
        """Drops, replaces or adds to about three statements in ten, and at least one."""
        lines = body.split("\n")
        places = [i for i, line in enumerate(lines) if STATEMENT.match(line)]
        if not places:
            places = [max(i for i, line in enumerate(lines) if re.match(r"    [a-z]", line))]
        for i in self.some(places, .3) or [self.random.choice(places)]:
            other = re.sub(r"\b[vp]\d+(?=[,}])", "v0", self.random.choice(self.statements))
            instead = ["    nop", other] if STATEMENT.match(lines[i]) else []
            lines[i] = self.random.choice([f"{other}\n{lines[i]}", *instead])
        return "\n".join(lines)

    def calls(self, body):
        def call(found):
            if found.groups() in self.deleted:
                return "Ljava/lang/System;->gc()V"
            return f"{found[1]}->{''.join(self.member(*found.groups()))}"
        return CALL.sub(call, body)

    def kind(self, owner, method, old, new):
        name, signature = self.member(owner, method[1], method[2])
        if old == new:
            return "same"
        if signature != method[2]:
            return "signature"
        if self.shift(owner, owner) != owner or self.shift(method[1], owner) != method[1]:
            return "renumbered"
        if name != method[1]:
            return "method-renamed"
        return "moved" if new.startswith("Lmoved/") else "class-renamed"

    def apply(self, old_class, truth):
        """The text of the class afterwards."""
        owner, new_class = old_class.name, Class(old_class.head)
        for method in old_class.methods:
            access, name, signature, body = method
            old, has_code = f"{owner}->{name}{signature}", ".registers" in body
            if (owner, name, signature) in self.deleted:
                truth += [(old, "", "gone")] * has_code
                continue
            name, signature = self.member(owner, name, signature)
            new = self.types(f"{owner}->{name}{signature}")
            kind = self.kind(owner, method, old, new)
            if has_code:
                truth.append((old, new, kind))
                if self.random.random() < (.03 if kind == "same" else .25):
                    body = self.edit(body)
                if self.random.random() < .03:
                    copy = self.calls(self.edit(self.edit(body)))
                    new_class.methods.append([access.replace("constructor ", ""), self.word(),
                                              method[2], copy])
                if signature != method[2]:
                    body = re.sub(r"(?<=\.registers )\d+", lambda n: str(int(n[0]) + 1), body)
                    body = re.sub(r"\bp\d+(?=[,} ]|$)", "v0", body, flags=re.M)
                    body = re.sub(r"\{\w+ \.\. \w+\}", "{v0 .. v0}", body)
            new_class.methods.append([access, name, signature, self.calls(body)])
        return self.types(new_class.text())

    def newcomer(self, model, name):
        """An edited copy of a class, to take a number that has become free."""
        copy = Class(model.text())
        for method in copy.methods:
            if ".registers" in method[3]:
                method[3] = self.edit(self.edit(method[3]))
        return self.types(self.calls(copy.text())).replace(self.type(model.name), name)


def derive(app, folder, seed=1, keeps_lines=True):
    classes = disassemble(app, folder, keeps_lines)
    refactoring, truth = Refactoring(classes, seed), []
    texts = [refactoring.apply(c, truth) for c in classes]
    taken = {refactoring.type(c.name) for c in classes}
    numbered = [c for c in classes if NUMBER.search(c.name)]
    for old in numbered:
        host = nest_of(old.name) + ";"
        if old.name not in taken and refactoring.type(host) == host:
            texts.append(refactoring.newcomer(refactoring.random.choice(numbered), old.name))
    assemble([c.text() for c in classes], folder / "old.dex")
    assemble(texts, folder / "new.dex")
    truth = [row for row in truth if refactoring.random.random() < .3]
    (folder / "rules.txt").write_text("".join(f"HSP{row[0]}\n" for row in truth))
    rows = [("old", "new", "kind"), *truth]
    (folder / "truth.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))


if __name__ == "__main__":
    words = [word for word in sys.argv[1:] if word != "--no-lines"]
    Path(words[1]).mkdir()
    derive(words[0], Path(words[1]), *map(int, words[2:]), keeps_lines="--no-lines" not in sys.argv)
