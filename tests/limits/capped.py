"""Running hotset with little memory and processor time, so that a blow-up is a failure."""

import os
import resource

from support import IS_SANITIZED, hotset

MEGABYTES, SECONDS = 600, 60 if IS_SANITIZED else 6


def set_caps():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if not IS_SANITIZED:  # AddressSanitizer reserves terabytes, and has a cap of its own
        resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES << 20, MEGABYTES << 20))


def capped(*arguments, **options):
    sanitizer = f"{os.environ['ASAN_OPTIONS']}:hard_rss_limit_mb={3 * MEGABYTES}"
    return hotset(*arguments, preexec_fn=set_caps, env={**os.environ, "ASAN_OPTIONS": sanitizer},
                  **options)


def refused(*arguments, status=3):
    """The message of a refusal."""
    return capped(*arguments, status=status).stderr


def lines_of(*inputs):
    return capped("convert", *inputs, "--to", "text", "-o", "-").stdout.splitlines()
