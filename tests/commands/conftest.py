import signal

import pytest

from gitea import Repository, running_gitea
from github import GitHub
from workspace import Workspace

# A shell starts a background job with Ctrl-C ignored, which lanelab would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def work(tmp_path):
    """An empty folder to work in. Whatever the test does, lanelab must leave nothing behind."""
    workspace = Workspace(tmp_path)
    yield workspace
    assert workspace.survivors() == []
    assert workspace.leftovers() == []


@pytest.fixture
def sse_headers(work):
    """Compilers get an <immintrin.h> that ends at SSE4.2. Reading the real one is most of a small build's time."""
    (work.top / "include").mkdir()
    (work.top / "include/immintrin.h").write_text("#include <nmmintrin.h>\n")
    work.env["C_INCLUDE_PATH"] = str(work.top / "include")  # after -isystem, by which lanelab gives its excerpts


@pytest.fixture(scope="session")
def gitea_server():
    with running_gitea() as server:
        yield server


@pytest.fixture
def gitea(gitea_server, work):
    """A new repository on a real Gitea. lanelab has the token of "robot", who may write to it."""
    repository = Repository(gitea_server)
    work.env.update(LANELAB_TOKEN=repository.invite("robot", "write"), LANELAB_PAUSE="0")
    return repository


@pytest.fixture
def github(work):
    """A mock of GitHub, whose token lanelab has. Its `settings` go in lanelab.ini."""
    mock = GitHub()
    work.env.update(GITHUB_TOKEN=mock.token, LANELAB_PAUSE="0")
    yield mock
    mock.close()
