"""What hotset tells of a store."""

import json
import shutil
from pathlib import Path

from support import hotset

REF = "refs/hotset/store"
UNPRUNED_REF = "refs/kept/unpruned"  # the store while it had only the record that was pruned


def ask(words, store):
    """The JSON that a command prints, or the lines of the text files that `export` writes."""
    if not words.startswith("export"):
        return json.loads(hotset(*words.split(), "--store", store).stdout)
    shutil.rmtree("out", ignore_errors=True)
    hotset(*words.split(), "--store", store, "--out=out")
    return {path.name: path.read_text("utf-8").splitlines()
            for path in sorted(Path("out").glob("*.txt"))}
