import pytest
from extensions import build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds an extension against the installed pulje, and imports it."""
    return lambda name, source: build(tmp_path_factory.mktemp("extension"), name, source)
