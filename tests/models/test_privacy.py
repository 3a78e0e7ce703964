"""Nobody but its owner can read the cache."""

import os
import shutil
from stat import S_IMODE

import pytest

from models.tiny import PROSE

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")


def modes(*paths):
    return [S_IMODE(path.stat().st_mode) for path in paths]


def test_a_new_cache_is_private_and_an_earlier_one_becomes_so(tell, tiny, cache):
    def check():
        assert tell("check", "-", "--pair", tiny, input=PROSE[0]).exit_code == 0
        return next(cache.rglob("scores.sqlite"))

    scores = check()
    assert modes(cache, scores) == [0o700, 0o600]
    cache.chmod(0o755)
    scores.chmod(0o644)
    assert modes(cache, check()) == [0o700, 0o600]


def test_the_default_folder_is_closed_whatever_it_holds_and_after_it_is_deleted(tell, tmp_path, monkeypatch):
    monkeypatch.delenv("TELL_CACHE_DIR", raising=False)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "tell")
    (tmp_path / "tell/anything").mkdir(parents=True)
    (tmp_path / "tell").chmod(0o755)
    tell("models")
    assert modes(tmp_path / "tell") == [0o700]
    shutil.rmtree(tmp_path / "tell")
    tell("models")
    assert modes(tmp_path / "tell") == [0o700]


@pytest.mark.parametrize(("mode", "other"), [(0o755, "notes"), (0o1777, "fit")])
def test_in_a_folder_with_other_uses_only_the_scores_are_closed(tell, cache, mode, other):
    (cache / other).mkdir(parents=True)
    (cache / other).chmod(0o755)
    cache.chmod(mode)
    tell("models")
    assert modes(cache, cache / other, cache / "pairs") == [mode, 0o755, 0o700]
