"""Class files, JARs and AARs, written from the formats' descriptions with no JVM to wait for."""

import io
import struct
import zipfile

from support.dex import archive


def class_file(name, methods=(), interfaces=(), texts=()):
    """`name` is as `a/B`, and a method as `f(I)V`."""
    pool = []

    def text(string):
        pool.append(b"\1" + struct.pack(">H", len(string.encode())) + string.encode())
        return len(pool)

    def class_named(string):
        pool.append(b"\7" + struct.pack(">H", text(string)))
        return len(pool)

    numbers = [0x21, class_named(name), class_named("java/lang/Object"), len(interfaces),
               *map(class_named, interfaces), 0, len(methods)]
    for method in methods:
        method_name, parenthesis, rest = method.partition("(")
        numbers += [1, text(method_name), text(parenthesis + rest), 0]
    for string in texts:
        text(string)
    return (b"\xca\xfe\xba\xbe\0\0\0\x34" + struct.pack(">H", len(pool) + 1) + b"".join(pool)
            + struct.pack(f">{len(numbers) + 1}H", *numbers, 0))


def class_files(methods):
    """The entries of a JAR that defines methods such as `La/B;->f(I)V`."""
    classes = {}
    for method in methods:
        owner, member = method.split("->")
        classes.setdefault(owner[1:-1], []).append(member)
    return {f"{name}.class": class_file(name, members) for name, members in classes.items()}


def zipped(entries):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        for name, content in entries.items():
            packed.writestr(zipfile.ZipInfo(name), content)
    return out.getvalue()


def jar(path, methods):
    return archive(path, class_files(methods))


def aar(path, methods, rules=None, **more):
    entries = {"AndroidManifest.xml": "<manifest/>", "classes.jar": zipped(class_files(methods))}
    if rules is not None:
        entries["baseline-prof.txt"] = "".join(f"{rule}\n" for rule in rules)
    return archive(path, entries | more)


def hot(methods):
    return [f"HSP{method}" for method in methods]
