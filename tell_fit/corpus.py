"""A labelled corpus: a folder of JSON Lines files, one a source. `docs/dev/fitting.md` has the fields."""

import json
import lzma
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from tell_engine.errors import TellError
from tell_engine.stored import stored

LABELS = ("human", "machine", "mixed")
HISTORY = "history"
_HELD_OUT_ONE_IN = 6
_PARAGRAPHS_A_TEXT = 5


@dataclass(frozen=True)
class Row:
    id: str
    text: str
    label: str
    file: str
    """The file's name without its endings, such as `essay-outfox`."""
    group: str
    """Shared by texts of one prompt, author or repository owner. A fold never splits one."""
    register: str = "unknown"
    family: str = "other"
    model: str | None = None
    author: str | None = None
    native: bool | None = None
    condition: str | None = None
    repository: str | None = None
    """Where the row was collected, as `owner/name`."""
    genre: str | None = None
    strict: bool | None = None
    """Whether an agent signed the commit that added the text, which makes its label surest."""

    @property
    def source(self) -> str:
        """What is left out together, to see whether a fit carries over: `outfox` for `essay-outfox`."""
        return self.file.partition("-")[2] or self.file

    @property
    def held_out(self) -> bool:
        """Whether the adapter is kept from this row's group, so that it can be calibrated on it."""
        return stable_hash(self.group.lower()) % _HELD_OUT_ONE_IN == 1


class Page(NamedTuple):
    """A page of a manual, just after an agent added to it."""

    text: str
    spans: list[tuple[int, int, str]]
    """Each is "human", "machine" or "unknown"."""


def matched_files(rows: Iterable[Row]) -> set[str]:
    """The files whose machine texts have people's beside them, so that topic cannot tell the two apart.

    That is in the same file, or in a sibling that ends in `-human`, as `markdown-agent` has `markdown-human`.
    """
    labels = {(row.file, row.label) for row in rows}
    human = {file for file, label in labels if label == "human"}
    return {file for file, _ in labels if human & {file, file.rpartition("-")[0] + "-human"}}


def part_of(corpus: Path, name: str) -> Path:
    """A corpus may keep `fit/` and `eval/` apart, or be one plain folder."""
    return corpus / name if (corpus / name).is_dir() else corpus


def corpus_files(folder: Path) -> list[Path]:
    files = sorted([*folder.glob("*.jsonl"), *folder.glob("*.jsonl.xz")])
    if not files:
        raise TellError(f"{folder}: no .jsonl or .jsonl.xz files here")
    return files


def read_rows(path: Path) -> Iterator[Row]:
    file, number = path.name.partition(".jsonl")[0], 0
    try:
        with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield _row(json.loads(line), file, number)
    except KeyError as error:
        raise TellError(f"{path}:{number}: the row has no {error}") from error
    except (OSError, EOFError, ValueError, TypeError, lzma.LZMAError) as error:
        raise TellError(f"{path}:{number}: {error}") from error


def read_corpus(folder: Path) -> list[Row]:
    rows = [row for path in corpus_files(folder) for row in read_rows(path)]
    for name, count in Counter(row.id for row in rows).most_common(1):
        if count > 1:
            raise TellError(
                f"{folder}: {count} rows have the id {name!r}; leave ids out, or make each unique"
            )
    return rows


def read_pages(corpus: Path, part: str) -> list[Page]:
    """In the order of a hash, so that the first few are a fair sample."""
    pages = []
    for path in sorted(corpus.glob(f"{HISTORY}/{part}-pages.jsonl*")):
        with stored(path, "pages with labelled spans"):
            for page in json_lines(path):
                spans = [(int(start), int(end), label) for start, end, label in page["spans"]]
                pages.append(Page(str(page["text"]), spans))
    return sorted(pages, key=lambda page: stable_hash(page.text))


def json_lines(path: Path) -> Iterator[Any]:
    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
        try:
            yield from (json.loads(line) for line in lines if line.strip())
        except lzma.LZMAError as error:
            raise TellError(f"{path}: {error}") from error


def read_history(corpus: Path, part: str) -> list[Row]:
    """Single paragraphs of manuals that people wrote and agents added to, if the corpus has any."""
    files = sorted(corpus.glob(f"{HISTORY}/{part}-paragraphs.jsonl*"))
    return [replace(row, file=HISTORY) for path in files for row in read_rows(path)]


def as_texts(paragraphs: Iterable[Row]) -> list[Row]:
    """Paragraphs of one repository and label, a few to a row, for the fits that need whole texts."""
    alike, texts = defaultdict(list), []
    for row in sorted(paragraphs, key=lambda row: row.id):
        alike[row.group, row.repository, row.label].append(row)
    for rows in alike.values():
        for start in range(0, len(rows), _PARAGRAPHS_A_TEXT):
            text = "\n\n".join(row.text for row in rows[start : start + _PARAGRAPHS_A_TEXT])
            texts.append(replace(rows[start], text=text, register=HISTORY))
    return texts


def capped(rows: Iterable[Row], most: int) -> list[Row]:
    """At most so many rows of each label from each file, picked by a hash so that every run agrees."""
    sides = defaultdict(list)
    for row in rows:
        sides[row.file, row.label].append(row)
    return [
        row for side in sides.values() for row in sorted(side, key=lambda row: stable_hash(row.id))[:most]
    ]


def with_more_people(chosen: Sequence[Row], rows: Iterable[Row], people: int) -> list[Row]:
    """Adds people's texts until there are so many, always from the file that has given fewest words."""
    taken, words, queue = {row.id for row in chosen}, Counter[str](), []
    for row in sorted((row for row in rows if row.label == "human"), key=lambda row: stable_hash(row.id)):
        words[row.file] += len(row.text.split())
        queue.append((words[row.file], row.id, row))
    others = [row for _, name, row in sorted(queue) if name not in taken]
    return [*chosen, *others[: max(0, people - sum(row.label == "human" for row in chosen))]]


def stable_hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _row(data: dict[str, object], file: str, number: int) -> Row:
    text, label = data["text"], data["label"]
    if not isinstance(text, str) or label not in LABELS:
        raise ValueError(f"a row needs a text, and a label that is one of {', '.join(LABELS)}")
    name = str(data.get("id") or f"{file}:{number}")
    optional = ("register", "family", "model", "author", "native", "condition", "genre", "strict")
    known = {key: data[key] for key in optional if data.get(key) is not None}
    known["repository"] = data.get("source")
    return Row(name, text, str(label), file, str(data.get("group") or name), **known)  # type: ignore[arg-type]
