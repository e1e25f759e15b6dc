"""Recording revisions, and asking what became of a name."""

import json

from support import hotset
from support.dex import apk, rules
from support.git import commit
from support.runs import update


def record(subject, fresh, *flags, app=None):
    """Commits, and updates from one profile that is named after the subject."""
    revision = commit(subject)
    update("--fresh", rules(f"{subject}.txt", fresh), *flags,
           *(["--app", apk("app.apk", app)] if app else []))
    return revision


def explain(name, *flags):
    return json.loads(hotset("explain", name, "--json", *flags).stdout)


def names(name, *flags):
    return [match["name"] for match in explain(name, *flags)["matches"]]


def events_of(match):
    """Each as its kind, its commit's subject or else its revision, and its details."""
    return [(event["event"], event["subject"] or event["revision"], *list(event.values())[3:])
            for event in match["events"]]


def story(name, *flags):
    """The status and the events of the one entry that a name stands for."""
    (match,) = explain(name, *flags)["matches"]
    return [match["status"], *events_of(match)]
