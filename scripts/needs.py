"""How a pytest test says that it lacks data or a program. Needs.java and e2e/fixtures.ts do the same."""

import os
from pathlib import Path

import pytest


def require(present: object, name: str, fix: str) -> None:
    """Skips the test unless `present` is true. Where TESTS_MAY_LACK is set and does not list `name`, the test fails."""
    if present:
        return
    allowed = os.environ.get("TESTS_MAY_LACK")
    message = f"*** This test lacks {name}. {fix} ***"
    if allowed is not None and name not in allowed.split():
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def sample_data() -> Path:
    """The folder of public recordings and tables, which is not part of the repository."""
    folder = os.environ.get("SAMPLE_DATA", "")
    require(folder, "sample-data", "Name its folder in SAMPLE_DATA.")
    return Path(folder)
