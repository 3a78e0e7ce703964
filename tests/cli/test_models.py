"""How a run uses the reference models, with a stand-in for the pair."""

import json
import re

import numpy as np
import pytest

from cli.project import FILLER, OTTER
from tell_engine.reference import TokenScores
from tell_models import ModelError
from tell_models.readers import pair as pair_reader
from tell_server.check.batch import Batch
from tell_server.check.selection import Selection

PARAGRAPHS = "\n".join(f"Day {day}. {FILLER}" for day in range(6))


class EvenPair:
    """Finds every word equally surprising."""

    name = "even/test"
    notices = ()

    def cached(self, texts):
        return {}

    cached_states = cached

    def states(self, texts):
        return [None for _ in texts]

    def score(self, texts):
        return [self._scores(np.array([word.span() for word in re.finditer(r"\S+", text)])) for text in texts]

    def _scores(self, spans):
        ones = np.ones(len(spans), np.float32)
        return TokenScores(
            *spans.T, -2 * ones, -2 * ones, -2.5 * ones, ones, ones.astype(np.int32), self.name
        )


@pytest.fixture
def opened(monkeypatch):
    """Each pair that was asked for, and whether it might be downloaded. Only the default one opens."""
    asked = []

    def open_pair(pair, backend, download, threads, progress, adapter):
        asked.append((pair, download))
        if pair != "smollm2-135m":
            raise ModelError(f"{pair}: it cannot be used")
        return EvenPair()

    monkeypatch.setattr(pair_reader, "open_pair", open_pair)
    return asked


def test_a_budget_says_what_was_sampled_and_full_reads_it_all(project, opened):
    project.write("a.md", PARAGRAPHS)
    project.configure("token_budget = 140")
    assert "The models read 2 of 6 paragraphs, so they could miss a passage in the others" in " ".join(
        project.tell("check").stdout.split()
    )
    [document] = json.loads(project.tell("check", "--full", "--format", "json").stdout)["documents"]
    assert document["sampled"] == {"paragraphs": 6, "of": 6}
    assert [paragraph["binoculars"] for paragraph in document["paragraphs"]] == [0.8] * 6


def test_models_are_not_opened_without_need(project, opened):
    project.write("long.md", PARAGRAPHS)
    project.write("short.md", OTTER)
    project.check("long.md")
    project.tell("check", "short.md")
    assert opened == []


@pytest.mark.parametrize(("pair", "status"), [("smollm2-360m", 0), ("a/b,c/d", 2)])
def test_a_pair_that_fails_costs_one_line_and_no_result(project, opened, pair, status):
    project.write("a.md", PARAGRAPHS + OTTER)
    project.write("b.md", PARAGRAPHS + OTTER)
    result = project.tell("check", "--pair", pair)
    assert result.stderr == f"tell: checking without the models: {pair}: it cannot be used\n"
    assert (result.exit_code, result.stdout.count("An otter — again."), len(opened)) == (status, 2, 1)


def test_only_the_user_can_choose_a_download(project, opened):
    project.write("a.md", PARAGRAPHS)
    project.configure('pair = "smollm2-360m"')
    project.tell("check")
    project.tell("check", "--pair", "smollm2-360m")
    assert opened == [("smollm2-360m", False), ("smollm2-360m", True)]


def test_unsaved_text_stands_in_for_a_file_and_progress_counts_files(project):
    saved, unsaved, heard = project.write("a.md", "Nothing."), project.folder / "new.md", []
    selection = Selection([saved, unsaved], {"models": "off"}, {saved: OTTER, unsaved: OTTER * 2})
    results = Batch().check(selection, lambda *step: heard.append(step))
    assert [len(result.assessment.findings) for result in results] == [1, 2]
    assert heard == [("checking", done, 2) for done in range(3)]
