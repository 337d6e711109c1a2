"""The tests of the browser's pure code, which are written for Node.js."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")


def run(name, **environment):
    command = ["node", "--test", Path(__file__).parent / "js" / f"{name}.test.js"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_one_phones_state():
    run("round-state")


def test_phones_in_random_interleavings_lose_double_and_misplace_no_hand(server):
    run("many-phones", SERVER=server.url)
