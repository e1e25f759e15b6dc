import pytest
from support.mono import compile_store, record


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    """A folder with the test program, and a recording of each of its paths."""
    folder = tmp_path_factory.mktemp("store")
    compile_store(folder)
    for path in ("browse", "pay", "parts"):
        record(folder, f"aot:output={path}.aprof", path)
    return folder
