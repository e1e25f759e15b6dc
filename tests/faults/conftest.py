"""A retry must leave the bytes that an undisturbed run leaves, so the clock stands still."""

import pytest


@pytest.fixture(autouse=True)
def fixed_date(scratch, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
