"""Small Dartino programs and tick files, made to order."""

import json
import struct
from pathlib import Path

MODELS = ["b64double", "b64float", "b32double", "b32float"]
HASHTAG = 0xcafe
HEADING = "# Hot Dartino functions\n"


def offset(index, model="b32double"):
    """Where a program's object of that position starts."""
    return 100 * (index + 1) + 8 * MODELS.index(model)


def first_form(*objects, selectors=(), hashtag=HASHTAG):
    """An object is (class, function), with None for a part that it lacks."""
    strings = sorted({name for pair in objects for name in pair if name is not None} |
                     set(selectors))

    def tables(part):
        return {model: [number for index, pair in enumerate(objects) if pair[part] is not None
                        for number in (offset(index, model), strings.index(pair[part]))]
                for model in MODELS}

    return {"strings": strings, "selectors": [strings.index(name) for name in selectors],
            "class-names": tables(0), "function-names": tables(1), "hashtag": hashtag}


def later_form(*names, selectors=(), hashtag=HASHTAG):
    tables = {model: [item for index, name in enumerate(names)
                      for item in (offset(index, model), name)] for model in MODELS}
    return {"selectors": list(selectors), "program-object-names": tables, "hashtag": hashtag}


def binary_form(strings=b"", selectors=b"", classes=b"", functions=b""):
    """With the same pairs in every model."""
    tables = [strings, selectors] + [classes] * 4 + [functions] * 4
    return struct.pack("<10I", *map(len, tables)) + b"".join(tables)


def u24(*numbers):
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def ticks(*counts, model="b32double", hashtag=HASHTAG):
    """So many ticks in each object of a program."""
    lines = [f"0x8000,{offset(index, model) + 16:#x},{hashtag:#x}\n" * count
             for index, count in enumerate(counts)]
    return f"# Tick samples from the Dartino VM.\nmodel={model}\n{''.join(lines)}discarded=0\n"


def save(name, content):
    if isinstance(content, dict):
        content = json.dumps(content)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name
