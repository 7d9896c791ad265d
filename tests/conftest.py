import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import pulje
from pulje import reference
from pulje._core import _compiled as kernels

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("seeded"), max_examples=2000)
settings.load_profile("seeded")

# In each new process that a test starts, BLAS's idle threads would spin on the cores that other tests need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(params=[pulje, reference], ids=["core", "reference"])
def api(request):
    """Runs a test on the core and on the reference."""
    return request.param


@pytest.fixture(params=kernels.available())
def kernel(request):
    """Runs a test on each kernel that this machine has."""
    before = kernels.kernel()
    kernels.use(request.param)
    yield request.param
    kernels.use(before)


@pytest.fixture(scope="session")
def data():
    """The folder of outside test data."""
    if not os.environ.get("PULJE_TEST_DATA"):
        pytest.skip("PULJE_TEST_DATA does not name the folder of outside test data")
    folder = Path(os.environ["PULJE_TEST_DATA"])
    assert folder.is_dir(), f"PULJE_TEST_DATA names {folder}, which is no folder"
    return folder
