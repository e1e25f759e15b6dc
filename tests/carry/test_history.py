"""Real libraries and apps, from one major release to the next."""

import pytest

from carry import history
from carry.outputs import score

# The floors are a little under the figures of docs/carry.md, since Debian patches its releases.
FLOORS = {"lang": (99.5, 98.5), "math": (99.4, 97.5), "configuration": (99.5, 98.8),
          "dbcp": (99.5, 98.8), "jexl": (98.4, 97.8), "jdom": (99.2, 97.5),
          "jackson": (99.4, 97.8), "tomcat": (99.2, 99.1), "espresso": (99.5, 99),
          "uiautomator": (98.9, 99.5)}


@pytest.mark.parametrize("name", history.PAIRS)
def test_most_is_found_and_little_else(name):
    found, precision = score(history.fetch(name))
    assert found >= FLOORS[name][0] and precision >= FLOORS[name][1]
