"""The shipped packs are the same whatever state their copy in the cache is in."""

import shutil

import pytest

from tell_engine.instruments.rules import packs
from tell_server.check import checker


def gist():
    return [
        (pack.name, pack.measured, rule.tell, rule.pattern, [phrase.source for phrase in rule.phrases])
        for pack in checker.shipped_packs.__wrapped__()
        for rule in pack.rules
    ]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_second_run_reads_no_yaml(cache, monkeypatch):
    first = gist()
    monkeypatch.setattr(checker, "shipped_data", None)
    assert gist() == first


@pytest.mark.parametrize("damage", [b"", b'{"a', b"[]", b"null", b"\xff"])
def test_a_damaged_copy_is_made_again(cache, damage):
    first, whole = gist(), (cache / "packs.json").read_bytes()
    (cache / "packs.json").write_bytes(damage)
    assert gist() == first
    assert (cache / "packs.json").read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("A file, where the folder should be.")
    assert len(gist()) > 120


def test_an_edited_pack_shows_at_once(cache, tmp_path, monkeypatch):
    folder = shutil.copytree(packs.SHIPPED, tmp_path / "packs")
    for module in (packs, checker):
        monkeypatch.setattr(module, "SHIPPED", folder)
    gist()
    pack = folder / "gpt.yaml"
    pack.write_text(pack.read_text("utf-8").replace("- id: delve\n", "- id: burrow\n"), "utf-8")
    assert "gpt.burrow" in {tell.id for _, _, tell, _, _ in gist()}
