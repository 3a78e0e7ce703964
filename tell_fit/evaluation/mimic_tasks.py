"""The rows of the mimic study, paired up: each task was written in every way, for one author."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tell_engine.errors import TellError
from tell_fit.corpus import Row

DRAFT, POST_EDIT = "draft", "post-edit"

_TASK = re.compile(r"-t(\d+)-")
_FEWEST_AUTHORS = 5


@dataclass(frozen=True)
class Tasks:
    controls: dict[str, tuple[Row, Row]]
    """Each author's two unaided texts: the one that the mimics were shown, then the one held out."""
    written: dict[str, list[Row]]
    """By approach. The lists run in step, one place for each task."""

    @property
    def unaided(self) -> list[Row]:
        return [row for pair in self.controls.values() for row in pair]


def tasks_of(rows: Sequence[Row]) -> Tasks:
    """An author without both unaided texts is left out, and so is a task that lacks an approach."""
    unaided: dict[str, list[Row]] = defaultdict(list)
    tasks: dict[tuple[str, int], dict[str, Row]] = defaultdict(dict)
    numbered = ((int(match[1]), row) for row in rows if row.author and (match := _TASK.search(row.id)))
    for number, row in sorted(numbered, key=lambda item: (item[0], item[1].id)):
        if row.condition == "control":
            unaided[str(row.author)].append(row)
        elif row.condition in (DRAFT, POST_EDIT, "mimic"):
            approach = f"{row.model} mimic" if row.condition == "mimic" else row.condition
            tasks[str(row.author), number][approach] = row
    controls = {author: (own[0], own[1]) for author, own in sorted(unaided.items()) if len(own) == 2}
    mimics = sorted({approach for task in tasks.values() for approach in task} - {DRAFT, POST_EDIT})
    whole = [
        t for (author, _), t in sorted(tasks.items()) if author in controls and {DRAFT, *mimics} <= t.keys()
    ]
    if not mimics or len({task[DRAFT].author for task in whole}) < _FEWEST_AUTHORS:
        raise TellError(
            f"the mimic study needs {_FEWEST_AUTHORS} authors, each with two rows of the condition `control` "
            "and a task that has a `draft` and a `mimic`"
        )
    # A draft that was handed in unchanged is its own post-edit.
    written = {name: [task.get(name, task[DRAFT]) for task in whole] for name in (DRAFT, POST_EDIT, *mimics)}
    return Tasks(controls, written)
