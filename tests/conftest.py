import os

import pytest
from hypothesis import settings

# Without it scikit-learn skips one of its estimator checks.
os.environ["SCIPY_ARRAY_API"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-shortcuts", action="store_true", help="switch off nonparam.fast")


@pytest.fixture(autouse=True, scope="session")
def shortcuts(request):
    if request.config.getoption("--no-shortcuts", default=False):
        from nonparam import fast

        fast.LEAST_PAIRS = float("inf")
