import shutil
import sys
from contextlib import closing
from importlib.util import find_spec

import pytest

from tests.pi.fake_chip import FakeChip


@pytest.fixture
def chip(tmp_path):
    if sys.platform != "linux" or not shutil.which("cc"):
        pytest.skip("the fake GPIO chip needs Linux and a C compiler")
    if not find_spec("lgpio"):
        pytest.skip("lgpio is not installed; its makers publish no wheel for Python 3.13")
    with closing(FakeChip(tmp_path / "pi")) as chip:
        yield chip
