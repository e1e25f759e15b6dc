"""Running `update`, and looking at what it left."""

import functools
import json
from pathlib import Path

import jsonschema

from support import ROOT, hotset


@functools.cache
def validator_of(name):
    schema = json.loads((ROOT / f"schemas/{name}.schema.json").read_text())
    kind = jsonschema.validators.validator_for(schema)
    kind.check_schema(schema)
    return kind(schema)


def validate(document, schema):
    validator_of(schema).validate(document)
    return document


def update(*flags, out="out", **options):
    """The decision, which must fit its schema."""
    return validate(json.loads(hotset("update", "--out", out, "--json", *flags, **options).stdout),
                    "decision")


def refusal(*arguments, status=3, **options):
    """The message of a run that must fail, and print no data."""
    done = hotset(*arguments, status=status, **options)
    assert done.stdout == ""
    return done.stderr


def listed(path="out/methods.txt"):
    return Path(path).read_text(encoding="utf-8").splitlines()


def as_text(*inputs, to="text"):
    return hotset("convert", *inputs, "--to", to, "-o", "-").stdout.splitlines()


def state(folder="."):
    """Every file's bytes and identity: one that is written again differs, whatever it holds."""
    return {path: (path.read_bytes(), path.stat().st_ino, path.stat().st_mtime_ns)
            for path in Path(folder).rglob("*") if path.is_file()}
