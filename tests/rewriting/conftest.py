import pytest

from rewriting.mock_model import serving
from tell_engine.rewriting.meaning import Meaning
from tell_models.readers import judge
from tell_server.rewrite.client import KEY_VARIABLE, VARIABLES


@pytest.fixture(autouse=True)
def without_the_users_model(monkeypatch):
    for name in (*VARIABLES.values(), KEY_VARIABLE):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def encoder():
    return judge.open_reader(lambda *_: None, True)


@pytest.fixture(autouse=True)
def encoder_opened_once(encoder, monkeypatch):
    """It is the real one. Opening it for each run would take most of these tests' time."""
    monkeypatch.setattr(judge, "open_reader", lambda *_: encoder)


@pytest.fixture(scope="session")
def meaning(encoder):
    return Meaning(encoder)


@pytest.fixture
def model():
    with serving() as served:
        yield served
