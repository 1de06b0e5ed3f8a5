import os

import pytest

from tests.browser.lab import CHROMIUM, running


@pytest.fixture(scope="session")
def chromium():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("TTT_REQUIRE_BROWSER") else pytest.skip
        stop("Chromium is not on PATH; install it to run the browser tests.")


@pytest.fixture(scope="module")
def lab(chromium):
    """One server for a module's tests, since it is slow to start."""
    with running() as started:
        yield started
