from pathlib import Path

import pytest

from models.tiny import save_pair


@pytest.fixture
def cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty cache folder in place of the user's."""
    monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def tiny(tmp_path: Path, cache: Path) -> Path:
    """The folder of a tiny Llama pair that has not been built yet."""
    return save_pair(tmp_path / "tiny").resolve()
