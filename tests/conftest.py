import pytest
from hypothesis import settings

pytest_plugins = ["tests.browser"]

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("REFEREE_HOME", str(folder))
    return folder
