"""A package, so that it is found before the `perf` module of Linux perf."""
