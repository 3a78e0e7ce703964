"""The voice study: does a voice tell its writer from their colleagues, and what does it cost?"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from sklearn.metrics import roc_auc_score

from tell_engine.assessment import assess
from tell_engine.errors import TellError
from tell_engine.fusion import BANDS
from tell_engine.instruments.contract import Context
from tell_engine.text import Document, parse
from tell_engine.voice.distance import Distance, Space, stretch_of
from tell_engine.voice.own_voice import MIN_COMPARED, MIN_WORDS, Voice, compare, learn
from tell_fit.corpus import Row, part_of, read_corpus, stable_hash
from tell_fit.evaluation.outcomes import Bench
from tell_fit.evaluation.tables import table
from tell_fit.samples import opening
from tell_fit.voice import people_of

TEXTS = 9
"""What a writer needs to be judged: six to learn from, and three or more to try."""
_LEARNT_FROM = 6
_STRANGERS = 40
"""Texts by others, and by machines, that each voice is tried on."""


@dataclass(frozen=True)
class Writer:
    file: str
    known: list[Document]
    tried: dict[str, list[Document]]
    """By whose they are."""


@dataclass(frozen=True)
class Separation:
    by_file: dict[str, float]
    """The mean of its writers' AUCs."""
    mean: float
    lowest: float


@dataclass(frozen=True)
class Effect:
    """Of a voice on some texts. Each pair is without the voice, then with it."""

    texts: int
    outside: float
    paragraphs_drifting: float
    findings_per_1k: tuple[float, float]
    elevated: tuple[float, float]


@dataclass(frozen=True)
class VoiceStudy:
    writers: int
    auc: dict[str, Separation]
    effects: dict[str, Effect]


def voice_study(bench: Bench) -> tuple[VoiceStudy, str]:
    """On the corpus's fit/ folder, with people at large measured anew without the judged writers."""
    rows = sorted(read_corpus(part_of(bench.corpus, "fit")), key=lambda row: stable_hash(row.id))
    judged, context = _prolific(rows), bench.assess(parse("")).context
    writers = [_writer(own, rows) for own in judged.values()]
    space = bench.space or people_of(row for row in rows if (row.file, row.author) not in judged)

    def voices(stage: str, space: Space, texts: int = _LEARNT_FROM, words: int | None = None) -> list[Voice]:
        bench.progress(f"Learning voices from {stage}", 0, 0)
        return [learn(_first(w.known, texts, words), context, space) for w in writers]

    full = voices("six texts", space)
    trials = {
        "six texts": full,
        "three texts": voices("three texts", space, 3),
        f"{MIN_WORDS} words": voices(f"{MIN_WORDS} words", space, 1, MIN_WORDS),
    }
    if not bench.space:
        elsewhere = [row for row in rows if row.file not in {writer.file for writer in writers}]
        if any(row.label == "human" for row in elsewhere):
            trials["six texts, their source unseen"] = voices("other sources", people_of(elsewhere))
    study = VoiceStudy(
        len(writers),
        {name: _separation(writers, learnt) for name, learnt in trials.items()},
        {
            whose: _effect(tried, context)
            for whose in writers[0].tried
            if (tried := [(d, voice) for w, voice in zip(writers, full, strict=True) for d in w.tried[whose]])
        },
    )
    return study, _tables(study)


def _prolific(rows: Sequence[Row]) -> Mapping[tuple[str, str | None], list[Row]]:
    by_writer: dict[tuple[str, str | None], list[Row]] = defaultdict(list)
    for row in rows:
        if row.label == "human" and row.author:
            by_writer[row.file, row.author].append(row)
    if not (prolific := {key: own for key, own in sorted(by_writer.items()) if len(own) >= TEXTS}):
        raise TellError(f"the voice study needs a writer with {TEXTS} texts, named in each row's `author`")
    return prolific


def _writer(own: Sequence[Row], rows: Sequence[Row]) -> Writer:
    first = own[0]
    # A text without an author may be this writer's, with a colleague.
    others = [
        r for r in rows if (r.file, r.label) == (first.file, "human") and r.author not in (None, first.author)
    ]
    machines = [r for r in rows if (r.register, r.label) == (first.register, "machine")]
    if not others:
        raise TellError(f"the voice study needs texts by a second author in {first.file}")
    random = np.random.default_rng(stable_hash(first.id))
    strangers = [
        [pool[at] for at in random.permutation(len(pool))[:_STRANGERS]] for pool in (others, machines)
    ]
    return Writer(
        first.file,
        [parse(row.text) for row in own[:_LEARNT_FROM]],
        {
            "the writer's": list(_comparable(own[_LEARNT_FROM:])),
            "other people's": list(_comparable(strangers[0])),
            "machines'": list(_comparable(strangers[1])),
        },
    )


def _comparable(rows: Sequence[Row]) -> Iterator[Document]:
    documents = (parse(row.text) for row in rows)
    return (each for each in documents if each.english and each.words >= MIN_COMPARED)


def _first(known: Sequence[Document], texts: int, words: int | None) -> list[Document]:
    """So many texts, and more if they are too short to learn from; or just their first words."""
    taken: list[Document] = []
    for document in (each for each in known if each.english):
        have = sum(each.words for each in taken)
        if len(taken) < texts or have < MIN_WORDS:
            # A little over, since the cut counts by spaces and a voice counts words.
            taken.append(opening(document, words - have + 10) if words else document)
    return taken


def _separation(writers: Sequence[Writer], voices: Sequence[Voice]) -> Separation:
    aucs = defaultdict(list)
    for writer, voice in zip(writers, voices, strict=True):
        own, others = writer.tried["the writer's"], writer.tried["other people's"]
        distances = [Distance(stretch_of(d), voice.gauge, voice.space).value for d in (*own, *others)]
        aucs[writer.file].append(float(roc_auc_score([0] * len(own) + [1] * len(others), distances)))
    every = [auc for of_file in aucs.values() for auc in of_file]
    return Separation({file: fmean(of_file) for file, of_file in aucs.items()}, fmean(every), min(every))


def _effect(tried: Sequence[tuple[Document, Voice]], context: Context) -> Effect:
    results = (compare(document, voice) for document, voice in tried)
    compared = [result for result in results if not isinstance(result, str)]
    thousands = sum(document.words for document, _ in tried) / 1000

    def flagged(*, with_voice: bool) -> tuple[float, float]:
        checks = [assess(d, replace(context, voice=voice if with_voice else None)) for d, voice in tried]
        findings = sum(finding.scored for check in checks for finding in check.findings)
        return findings / thousands, fmean(check.fusion.total >= BANDS["elevated"] for check in checks)

    before, after = flagged(with_voice=False), flagged(with_voice=True)
    return Effect(
        len(tried),
        fmean(each.whole.drifts for each in compared),
        sum(len(each.drifting) for each in compared) / max(1, sum(len(each.paragraphs) for each in compared)),
        (before[0], after[0]),
        (before[1], after[1]),
    )


def _tables(study: VoiceStudy) -> str:
    files = list(next(iter(study.auc.values())).by_file)
    aucs = table(
        ["voice learnt from", *files, f"all {study.writers} writers", "lowest writer"],
        (
            [name, *(f"{auc:.3f}" for auc in (*row.by_file.values(), row.mean, row.lowest))]
            for name, row in study.auc.items()
        ),
    )
    effects = table(
        [
            "",
            "texts",
            "outside the range",
            "paragraphs that drift",
            "scored findings in 1,000 words",
            "elevated",
        ],
        (
            [
                whose,
                f"{row.texts:,}",
                f"{row.outside:.1%}",
                f"{row.paragraphs_drifting:.1%}",
                "{:.2f} → {:.2f}".format(*row.findings_per_1k),
                "{:.1%} → {:.1%}".format(*row.elevated),
            ]
            for whose, row in study.effects.items()
        ),
    )
    return (
        f"### AUC: a writer's other texts against other people's\n\n{aucs}\n\n"
        f"### With a voice from six texts (without it → with it)\n\n{effects}"
    )
