"""Lists the packages, which pyproject.toml cannot both discover and remap."""

from setuptools import find_packages, setup

DATA_FOLDERS = ["referee.hardware", "referee.models", "referee.systemd", "referee.web"]

setup(packages=find_packages(include=["referee", "referee.*"]) + DATA_FOLDERS)
