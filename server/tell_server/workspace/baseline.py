"""A baseline accepts the findings of one day, so that only later ones are shown."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from os.path import exists, relpath
from pathlib import Path
from typing import TYPE_CHECKING

from tell_engine.stored import require_format, stored
from tell_engine.text import Span, per_block
from tell_engine.text.prose import WORD, Prose
from tell_engine.text.tidy import tidy
from tell_server.workspace.files import read_text
from tell_server.workspace.safe_write import write_atomically

if TYPE_CHECKING:
    from tell_engine.assessment import Assessment

FORMAT = 1
MAX_BYTES = 200_000_000

Accepted = dict[str, list[str]]
"""Fingerprints, by each file's path from the baseline's folder."""


def fingerprints(assessment: "Assessment") -> list[str]:
    """A name for each finding and passage, made of its rule, its words and its sentence.

    So it lasts when lines are moved or wrapped anew. Findings that agree in all three are numbered.
    """
    document, seen, names = assessment.document, Counter[str](), []
    for finding in assessment.marks:
        index = document.block_from(finding.start)
        block = document.blocks[index] if index >= 0 else None
        sentence = _sentence_digest(block.prose, block.sentence_at(finding.start)) if block else ""
        words = WORD.findall(tidy(document.source[finding.start : finding.end])[0])
        name = f"{finding.rule}:{_digest(' '.join([sentence, *words]))}"
        seen[name] += 1
        names.append(f"{name}:{seen[name]}")
    return names


def entry_of(path: Path, baseline: Path) -> str:
    return Path(relpath(path, baseline.parent)).as_posix()


def read_baseline(baseline: Path) -> Accepted:
    """One that has not been written yet accepts nothing."""
    if not exists(baseline):  # noqa: PTH110
        return {}
    with stored(baseline, "a baseline made by `tell check --write-baseline`"):
        data = json.loads(read_text(baseline, MAX_BYTES))
        require_format(data["format"], FORMAT, baseline)
        return {path: [str(name) for name in names] for path, names in data["accepted"].items()}


def orphans_of(accepted: Accepted, baseline: Path) -> list[set[str]]:
    """The entries of files that no longer exist, and so may have been renamed."""
    return [set(names) for name, names in accepted.items() if not exists(baseline.parent / name)]  # noqa: PTH110


def inherited(names: Sequence[str], orphans: Sequence[set[str]]) -> set[str]:
    """For a file with no entry, the orphan that shares most findings with it, if it has half of those."""
    found = set(names)
    closest = max(orphans, key=lambda orphan: len(orphan & found), default=set())
    return closest if 2 * len(closest & found) >= len(closest) else set()


def write_baseline(baseline: Path, found: Mapping[Path, Sequence[str]]) -> None:
    """Files that were not checked this time keep their entries, as long as they exist."""
    kept = {name: names for name, names in read_baseline(baseline).items() if exists(baseline.parent / name)}  # noqa: PTH110
    merged = kept | {entry_of(path, baseline): sorted(names) for path, names in found.items()}
    accepted = {name: names for name, names in sorted(merged.items()) if names}
    text = json.dumps({"format": FORMAT, "accepted": accepted}, indent=1)
    write_atomically(baseline, f"{text}\n".encode())


@per_block
def _sentence_digest(prose: Prose, sentence: Span) -> str:
    return _digest(prose.text[slice(*sentence)])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
