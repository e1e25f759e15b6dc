"""A small app, packages of it, and `check` with its JSON held to the schema."""

import functools
import json
import tempfile
import zipfile
from pathlib import Path

from support import hotset, run, tool
from support.runs import validate

CLASSES = {
    "com/shop/Cart": ["add(I)V", "add(J)V", "total()V"],
    "com/shop/pay/Till": ["open()V"],
    "com/shop/Bulk": [f"m{number}()V" for number in range(40)],
}
BULK = [f"HLcom/shop/Bulk;->{method}" for method in CLASSES["com/shop/Bulk"]]
IN_APK = "assets/dexopt/baseline.prof"


@functools.cache
def dex(*names):
    """Each method is a nop and a return: four bytes of code."""
    with tempfile.TemporaryDirectory() as folder:
        for name in names or CLASSES:
            methods = "".join(f".method public static {method}\n.registers 2\nnop\nreturn-void\n"
                              ".end method\n" for method in CLASSES[name])
            write(f"{folder}/{Path(name).name}.smali",
                  f".class public L{name};\n.super Ljava/lang/Object;\n{methods}")
        run(tool("smali"), "assemble", folder, "-o", f"{folder}/classes.dex")
        return Path(folder, "classes.dex").read_bytes()


def write(path, *lines):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def pack(path, entries, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


def apk(path="shop.apk"):
    return pack(path, {"classes.dex": dex()})


def compiled(rules, form="art-010"):
    return hotset("convert", write("compiled.txt", *rules), "--app", apk("compiled.apk"),
                  "--to", form, "-o", "-", text=False).stdout


def check(*arguments, **options):
    done = hotset("check", "--json", *arguments, status=None, **options)
    assert done.returncode in (0, 1), done.stderr
    result = validate(json.loads(done.stdout), "check")
    severities = [finding["severity"] for finding in result["findings"]]
    assert (result["errors"], result["warnings"], done.returncode) == (
        severities.count("error"), severities.count("warning"), int("error" in severities))
    return result


def found(*arguments, **options):
    """The line, severity and check of each finding but the notes."""
    return [(finding["line"], finding["severity"], finding["check"])
            for finding in check(*arguments, **options)["findings"]
            if finding["severity"] != "note"]


def texts(*arguments, **options):
    return [finding["text"] for finding in check(*arguments, **options)["findings"]]
