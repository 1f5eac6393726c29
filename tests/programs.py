"""The outside programs that some tests need."""

import os
import shutil

import pytest


def program(name):
    """Its path. Without it a test fails in CI, and is skipped elsewhere."""
    if not (path := shutil.which(name) or shutil.which(name, path="/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs `{name}` on the PATH.")
    return path
