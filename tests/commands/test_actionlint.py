"""The workflows that `init` writes, as actionlint sees them."""

import pytest

from gitea import tool
from pulls import SETTINGS, change
from runner import written


@pytest.mark.parametrize("forge", ["github", "gitea"])
def test_actionlint_passes_them(work, forge):
    actionlint = tool("actionlint")
    change(work, files={"it's here/lanelab.ini": SETTINGS + "[targets]\namd = ubuntu-24.04\n1 = self-hosted, arm64\n"})
    work.lanelab("init", f"--forge={forge}", folder="it's here")
    # Gitea has only the third version of the artifact actions, which GitHub has retired.
    allowed = ["-ignore", 'artifact@v3" action is too old'] if forge == "gitea" else []
    assert len(written(work)) == 3
    work.run(actionlint, *allowed, *written(work))
