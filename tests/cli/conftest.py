import os

import pytest

from cli.project import Project


@pytest.fixture
def project(tmp_path, monkeypatch, tell):
    """A furnished project, as the working folder."""
    project = Project(tmp_path / "project", tell)
    project.furnish()
    monkeypatch.chdir(project.folder)
    return project


@pytest.fixture
def repository(project, monkeypatch):
    """The same, committed to the branch `main` of a repository that knows nothing of the user's git."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    project.git("init", "--initial-branch=main")
    project.commit()
    return project
