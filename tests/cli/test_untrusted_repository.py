"""One class for each line of "What a repository cannot do" in docs/settings.md."""

import io
import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from cli.process import LINUX, run
from cli.project import FILLER, OTTER, ZOO
from models.tiny import save_pair
from tell_engine import notes
from tell_engine.attribution.weights import load_weights
from tell_engine.errors import TellError
from tell_engine.instruments.detectgpt import load_calibrations
from tell_engine.instruments.judge import load_judge
from tell_engine.instruments.phrasing.model import load_model
from tell_engine.instruments.probe import adapter_in, load_probes
from tell_engine.profile import load_profile
from tell_engine.vocabulary.reference import load_reference
from tell_engine.voice.people import load_people
from tell_models import hub
from tell_models.adapter import read_adapter
from tell_server.config.profiles import SHIPPED_PROFILE

pytestmark = LINUX

KEYS = {"name": "k", "scheme": "green-list", "hashing_key": 1}


@pytest.fixture(autouse=True)
def draft(project, monkeypatch):
    monkeypatch.delenv("TELL_WATERMARKS", raising=False)
    return project.write("a.md", f"{FILLER * 3}\n{OTTER}")


def link(name, target):
    Path(name).unlink(missing_ok=True)
    Path(name).symlink_to(target)


def test_every_line_of_the_manual_has_its_tests():
    manual = (Path(__file__).parents[2] / "docs/settings.md").read_text("utf-8")
    lines = re.findall(
        r"^- \*\*(.+?)\*\*", manual.partition("## What a repository cannot do")[2], re.MULTILINE
    )
    assert lines == [value.__doc__ for name, value in globals().items() if name.startswith("Test")]


class TestCode:
    """It cannot run code."""

    def test_from_a_pack(self, project):
        project.write("zoo.yaml", "a: !!python/object/apply:os.mkdir [ran]")
        assert project.check().exit_code == 2 and not Path("ran").exists()

    def test_from_a_profile(self, project):
        class Code:
            def __reduce__(self):
                return os.mkdir, ("ran",)

        np.savez("profile/vocabulary.npz", format=np.array([Code()]))
        assert project.tell("vocab").exit_code == 2 and not Path("ran").exists()


class TestGit:
    """It cannot make git run a command."""

    def test_from_a_folder_that_looks_like_a_repository(self, repository):
        ran = repository.folder / "ran"
        config = f"[core]\nrepositoryformatversion = 0\nworktree = .\nfsmonitor = touch {ran}\n"
        files = {
            "HEAD": "ref: refs/heads/main\n",
            "objects/x": "",
            "refs/x": "",
            "config": config,
            "x.md": OTTER,
        }
        for name, content in files.items():
            repository.write(f"docs/e/{name}", content)
        repository.git("add", ".")
        assert repository.found("--staged", "docs/e/x.md") == ["docs/e/x.md:1:3 zoo.otter"]
        assert not ran.exists()


class TestDownloads:
    """It cannot choose a download."""

    @pytest.mark.parametrize(
        "setting", ['pair = "a/b,a/c"', 'watermarks = "keys.json"', 'detectgpt = true\nmask_filler = "a/b"']
    )
    def test_of_a_model_or_a_tokenizer(self, project, monkeypatch, tmp_path, setting):
        asked = []
        monkeypatch.setattr(hub, "_download", lambda name, *_: asked.append(name))
        monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
        project.write("keys.json", json.dumps({**KEYS, "tokenizer": "a/b"}))
        project.configure(setting)
        assert "a/b is not downloaded" in project.tell("check").stderr
        assert "a/b" not in asked


class TestTrust:
    """It cannot choose whom you trust."""

    def test_with_trust_anchors(self, project):
        project.configure('trust_anchors = "mine.pem"')
        result = project.check()
        assert result.exit_code == 2 and "only you can choose trust_anchors" in result.stderr


class TestWrites:
    """It cannot make TELL write outside it, or into `.git`."""

    @pytest.mark.parametrize("baseline", ["../b.json", ".git/b.json", ".GIT/b.json", "out/b.json"])
    def test_by_its_baseline(self, repository, tmp_path, baseline):
        link("out", tmp_path)
        repository.configure(f'baseline = "{baseline}"')
        assert "leads outside" in repository.check("--write-baseline").stderr
        assert not list(tmp_path.rglob("b.json"))

    def test_by_a_link_to_another_project(self, repository):
        theirs = repository.write("../other/b.md", OTTER)
        repository.write("../other/tell.toml", f"packs = ['{repository.folder}/zoo.yaml']")
        link("docs", theirs.parent)
        assert "leads outside" in repository.check("--fix", "docs/b.md").stderr
        assert theirs.read_text() == OTTER

    def test_by_a_link_in_place_of_an_output(self, repository, tmp_path):
        link("voice.json", tmp_path / "new")
        assert "leads outside" in repository.tell("voice", "learn", ".").stderr

    def test_by_its_profile(self, repository):
        shutil.move("profile", "../profile")
        repository.write("tell.toml", 'profile = "../profile"')
        assert "leads outside" in repository.tell("eval", ".", "--save").stderr


class TestQuoting:
    """It cannot make an error message quote your files."""

    @pytest.mark.parametrize(
        "secret",
        [
            "TOKEN=hunter2",
            'hunter2 = "hunter2"',
            'models = "hunter2"',
            "[hunter2]\n[hunter2]",
            '[rules]\nhunter2 = "hunter2"',
            '"hunter2"',
            '{"format": "hunter2", "hunter2": 1}',
            '{"format": 1, "fitted": "hunter2", "words": "hunter2", "accepted": "hunter2"}',
        ],
    )
    @pytest.mark.parametrize(
        "name", ["tell.toml", "zoo.yaml", "profile/profile.json", "voice.json", "accepted.json", "keys.json"]
    )
    def test_through_a_link(self, project, name, secret):
        keys = {"voice.json": "voice", "accepted.json": "baseline", "keys.json": "watermarks"}
        project.configure(f'{keys[name]} = "{name}"' if name in keys else "")
        link(name, project.write("../.env", secret))
        result = project.check("--format", "sarif")
        assert result.exit_code == 2 and "hunter2" not in result.output

    @pytest.mark.parametrize("key", ["format", "models", "today", "baseline", "allow", "max_findings"])
    def test_as_the_value_of_a_setting(self, project, key):
        project.write("tell.toml", f'{key} = "hunter2"')
        result = project.check()
        assert f"tell.toml:1: {key}" in result.stderr and "hunter2" not in result.output

    @pytest.mark.parametrize("name", ["config.json", "tokenizer.json"])
    def test_as_a_file_of_a_model(self, project, monkeypatch, tmp_path, name):
        monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
        link(save_pair(project.folder / "pair") / "observer" / name, project.write("../.env", '"hunter2"'))
        project.configure('pair = "pair"', 'judge = "off"')
        result = project.tell("check")
        assert f"{name} is damaged" in result.stderr and "hunter2" not in result.output

    def test_as_trust_anchors(self, project, monkeypatch):
        project.write("a.md.c2pa", "")
        monkeypatch.setenv("TELL_TRUST_ANCHORS", str(project.write("../.env", "hunter2")))
        result = project.check()
        assert "not certificates" in result.stderr and "hunter2" not in result.output


def array_file(shape, kind="<f8", zeros=0, method=zipfile.ZIP_DEFLATED):
    """An .npz file whose one array claims this shape."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", method, compresslevel=1) as archive,
        archive.open("words.npy", "w") as file,
    ):
        np.lib.format.write_array_header_1_0(file, {"descr": kind, "fortran_order": False, "shape": shape})
        file.write(bytes(zeros))
    return packed.getvalue()


class TestFiles:
    """It cannot make TELL read without end."""

    @pytest.mark.parametrize(
        "name", ["profile/profile.json", "zoo.yaml", "voice.json", ".tell-baseline.json", "a.md"]
    )
    def test_from_a_device(self, project, name):
        project.configure('voice = "voice.json"' * (name == "voice.json"))
        link(name, "/dev/zero")
        result = run("check", "--no-models", "a.md")
        assert result.returncode == 2 and f"{name}: not a regular file" in result.stderr

    @pytest.mark.parametrize(
        "name", sorted({file.name for file in SHIPPED_PROFILE.iterdir()} - {"padding.json"})
    )
    def test_from_a_pipe_anywhere_in_a_profile(self, tmp_path, name):
        """The weights for padding are never read from a project's profile."""
        (folder := tmp_path / "whole").mkdir()
        for file in SHIPPED_PROFILE.iterdir():
            os.mkfifo(folder / name) if file.name == name else link(folder / file.name, file)
        with pytest.raises(TellError, match=f"{name}: not a regular file"):
            profile = load_profile(folder)
            load_judge(profile), load_calibrations(profile), load_probes(folder)
            load_model(folder), load_weights(folder), load_reference(folder), load_people(folder)
            notes.load(folder / notes.FILE)
            read_adapter(adapter_in(folder))

    @pytest.mark.parametrize(
        ("bomb", "cause"),
        [
            ({"shape": (10**11,)}, "its arrays are larger"),
            ({"shape": (10**10, 0)}, "its arrays are larger"),
            ({"shape": (10**6,), "kind": "<U20", "zeros": 80_000_000}, "its arrays are larger"),
            ({"shape": (1,), "zeros": 8, "method": zipfile.ZIP_BZIP2}, "not people's style"),
        ],
    )
    def test_from_arrays_that_unpack_to_gigabytes(self, project, bomb, cause):
        project.configure('voice = "voice.json"')
        project.write("profile/voice.npz", array_file(**bomb))
        result = run("check", "--no-models")
        assert result.returncode == 2 and f"voice.npz: {cause}" in result.stderr


class TestPatterns:
    """It cannot hang TELL with a pattern."""

    @pytest.mark.parametrize("pattern", ["((a{1000}){1000}){1000}", "(?R)"])
    def test_in_a_pack(self, project, pattern):
        project.write("zoo.yaml", ZOO.replace("phrases: [walrus]", f"pattern: '{pattern}'"))
        result = run("check", "--no-models")
        assert result.returncode == 2 and "zoo.walrus" in result.stderr

    def test_in_allow(self, project):
        project.configure('allow = ["* ... * ... * ... * @"]')
        project.write("a.md", FILLER * 26 + OTTER)
        result = run("check", "--no-models")
        assert result.returncode == 2 and "allow" in result.stderr

    def test_for_file_names(self, project):
        slow = ["*a" * 30 + "*b", "**/a/" * 30 + "b"]
        project.write("a/" * 60 + "a" * 200 + ".md", OTTER)
        project.write(".gitignore", "\n".join(slow))
        project.configure(f"exclude = {json.dumps(slow)}")
        assert len(json.loads(run("check", "--no-models", "--format", "json").stdout)["documents"]) == 2
