"""Programs that some tests need and a user's machine may lack."""

import os

import pytest


def missing(reason):
    """Skip the test, except in CI, where everything must run."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
