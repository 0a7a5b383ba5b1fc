"""Fixtures for every test. No test sees the user's cache, and property tests draw the same examples each time."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.random_language", "tests.planted"]

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def temporary_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASARES_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shared_data(pytestconfig) -> Path:
    """The folder of real corpora beside the checkout."""
    folder = pytestconfig.rootpath.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real corpora in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def asares():
    """Run the command: ``asares("info", corpus, input=..., cwd=..., env={...})``. It must not print a traceback."""

    def run(*arguments, env=None, **options) -> subprocess.CompletedProcess[str]:
        command = [Path(sys.executable).with_name("asares"), *map(str, arguments)]
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 600, **options}
        result = subprocess.run(command, env={**os.environ, **(env or {})}, **options)
        assert "Traceback (most recent call last)" not in (result.stderr or ""), result.stderr
        return result

    return run
