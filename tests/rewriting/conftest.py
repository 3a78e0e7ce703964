from functools import cache

import pytest

from lsp.harness import furnish
from rewriting.mock_model import DRAFT, serving
from tell_models.readers.meaning import open_meaning
from tell_server.rewrite.client import KEY_VARIABLE, VARIABLES


@pytest.fixture(autouse=True)
def without_the_users_model(monkeypatch):
    for name in (*VARIABLES.values(), KEY_VARIABLE):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session", autouse=True)
def meaning():
    """The real model, which every run in this process shares. Many tests ask it the same questions."""
    model = open_meaning(lambda *_: None)
    model.follows = cache(model.follows)
    return model


@pytest.fixture
def model():
    with serving() as served:
        yield served


@pytest.fixture
def draft(tmp_path, monkeypatch):
    monkeypatch.chdir(furnish(tmp_path, 'models = "off"\n'))
    (tmp_path / "a.md").write_text(DRAFT)
    return tmp_path / "a.md"


@pytest.fixture
def revise(tell, model):
    return lambda *arguments, **options: tell("revise", "--url", model.url, *arguments, **options)
