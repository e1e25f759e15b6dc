"""An output of profman is given the path of an input."""

from pathlib import Path

import pytest

from support.dex import apk, numbered, rules
from support.profman import create, profman
from support.runs import state

APK = "--apk=base.apk --dex-location=base.apk"
CREATE = f"--create-profile-from=rules.txt {APK} --reference-profile-file"
BOOT = f"--generate-boot-image-profile --profile-file=a.prof {APK}"
REKEY = f"--copy-and-update-profile-key --profile-file=a.prof {APK} --reference-profile-file"


@pytest.fixture(autouse=True)
def files(scratch):
    apk("base.apk", numbered(0, 4))
    create(rules("rules.txt", numbered(0, 2), "H"), "a.prof")
    Path("deny.txt").write_text("app.Main\n")


@pytest.mark.parametrize("victim, command", [
    ("rules.txt", f"{CREATE}=./rules.txt"),
    ("base.apk", f"{CREATE}=base.apk"),
    ("deny.txt", f"{CREATE}=deny.txt --preloaded-classes-denylist=deny.txt "
                 "--record-preloaded-classes-denylist"),
    ("base.apk", f"--generate-test-profile=base.apk {APK}"),
    ("a.prof", f"{BOOT} --out-profile-path=a.prof"),
    ("deny.txt", f"{BOOT} --out-profile-path=boot.txt --preloaded-classes-denylist=deny.txt "
                 "--out-preloaded-classes-path=deny.txt"),
    ("base.apk", f"{REKEY}=base.apk"),
])
def test_it_is_refused(victim, command):
    before = state()
    said = profman(*command.split(), status=1).stderr
    assert f"{victim} is an input, and an output would replace it" in said
    assert state() == before


def test_keys_may_be_updated_in_place():
    profman(*f"{REKEY}=a.prof".replace("location=base", "location=other").split())
    assert "other.apk [index=0]" in profman("--dump-only", "--profile-file=a.prof").stdout
