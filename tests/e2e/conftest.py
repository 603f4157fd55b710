"""Fixtures that start servers. Each must later stop cleanly, with no sanitizer report."""
import contextlib

import pytest

pytest.register_assert_rewrite("harness", "openapi")

from harness import Server  # noqa: E402


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server with the default settings, shared by every test that needs no other."""
    shared = Server(tmp_path_factory.mktemp("shared") / "data")
    yield shared
    shared.stop()


@pytest.fixture
def start_server(tmp_path):
    """Starts a server with these flags, on this test's data folder unless `data` names another."""
    with contextlib.ExitStack() as stops:

        def start(*flags, data=None, **options):
            started = Server(data or tmp_path / "data", *flags, **options)
            stops.callback(started.stop)
            return started

        yield start
