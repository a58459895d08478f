import subprocess
import sys

import pytest


@pytest.fixture
def firesteel(tmp_path):
    """Runs the command in the test's folder."""

    def run(*arguments, input=""):
        command = [sys.executable, "-m", "firesteel", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, input=input, capture_output=True, text=True)

    return run
