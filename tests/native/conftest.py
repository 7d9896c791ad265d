from functools import cache

import pytest
from extensions import build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds an extension against the installed pulje, and imports it. Optimizing would take longest."""
    pytest.importorskip("Cython")  # under Wine, there is no compiler either
    return cache(lambda name, source: build(tmp_path_factory.mktemp("extension"), name, source, "-O0 -g0"))
