import pytest

from workspace import Workspace


@pytest.fixture
def work(tmp_path):
    """An empty folder to work in. Whatever the test does, lanelab must leave nothing behind."""
    workspace = Workspace(tmp_path)
    yield workspace
    assert workspace.survivors() == []
    assert workspace.leftovers() == []
