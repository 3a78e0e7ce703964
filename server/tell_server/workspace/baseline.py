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


class Baseline:
    def __init__(self, file: Path) -> None:
        """One that has not been written yet accepts nothing."""
        self._file = file
        self._entries: dict[str, list[str]] = {}
        """Fingerprints, by each file's path from the baseline's folder."""
        if exists(file):  # noqa: PTH110
            with stored(file, "a baseline made by `tell check --write-baseline`"):
                data = json.loads(read_text(file, MAX_BYTES))
                require_format(data["format"], FORMAT, file)
                self._entries = {path: list(map(str, names)) for path, names in data["accepted"].items()}
        gone = (name for name in self._entries if not exists(file.parent / name))  # noqa: PTH110
        self.orphans = {name: set(self._entries[name]) for name in gone}
        """The entries of files that no longer exist, and so may have been renamed."""

    def accepted_in(self, path: Path, found: set[str]) -> set[str]:
        """A file with no entry takes the orphan that shares most findings with it, if it has half of them."""
        if (entry := self._entry_of(path)) in self._entries:
            return set(self._entries[entry])
        closest = max(self.orphans.values(), key=lambda orphan: len(orphan & found), default=set())
        return closest if 2 * len(closest & found) >= len(closest) else set()

    def write(self, found: Mapping[Path, Sequence[str]]) -> None:
        """Files that were not checked this time keep their entries, as long as they exist."""
        kept = {name: names for name, names in self._entries.items() if name not in self.orphans}
        merged = kept | {self._entry_of(path): sorted(names) for path, names in found.items()}
        accepted = {name: names for name, names in sorted(merged.items()) if names}
        text = json.dumps({"format": FORMAT, "accepted": accepted}, indent=1)
        write_atomically(self._file, f"{text}\n".encode())

    def _entry_of(self, path: Path) -> str:
        return Path(relpath(path, self._file.parent)).as_posix()


@per_block
def _sentence_digest(prose: Prose, sentence: Span) -> str:
    return _digest(prose.text[slice(*sentence)])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
