"""The product installed outside the checkout."""

import shutil
import site
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.running import serving

CHECKOUT = Path(__file__).parent.parent
NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "tests")


def run(*words, **options):
    subprocess.run(list(map(str, words)), check=True, **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    copy = shutil.copytree(CHECKOUT, tmp_path_factory.mktemp("clone") / "source", ignore=NOT_SOURCE)
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.org"
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy"]):
        run(*git, *words, cwd=copy)
    return copy


def from_a_wheel(repository, folder):
    run(
        sys.executable,
        "-m",
        "build",
        "--no-isolation",
        "-o",
        folder,
        repository,
        capture_output=True,
    )
    return next(folder.glob("*.whl"))


def from_a_git_url(repository, _folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_a_git_url])
def test_the_installed_demo_referees_and_serves_its_page(repository, tmp_path, source):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    # The libraries are borrowed. A plain path skips the .pth file that leads to the checkout.
    own = Path(sysconfig.get_path("purelib", vars={"base": str(venv)}))
    (own / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    pip = venv / "bin/python", "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"
    run(*pip, "--ignore-installed", source(repository, tmp_path), cwd=tmp_path)

    assert {path.name for path in own.iterdir() if path.is_dir() and "." not in path.name} == {
        "referee"
    }
    modules = {path.relative_to(repository) for path in repository.glob("referee/**/*.py")}
    assert not [module for module in modules if not (own / module).exists()]
    words = "demo", "llama-drama", "--seed", 1, "--speed", 100
    with serving(*words, command=[venv / "bin/referee"], cwd=tmp_path) as demo:
        card = demo.until(lambda view: view["pile"])["pile"][0]
        assert b"Llama Referee" in demo.get("/")
        assert demo.get(f"/cards/llama-drama/{card}.jpg").startswith(b"\xff\xd8")
