"""Every use of every word in a workspace, and the way back to its file and line."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

from tell_engine.text import Document, Prose
from tell_engine.vocabulary.lemmas import is_content, lemmas
from tell_engine.vocabulary.occurrences import Occurrence


class Use(NamedTuple):
    file: int
    block: int
    token: int


class Concordance:
    """Documents that are not in English are left out, since the reference is."""

    def __init__(self, documents: Mapping[PurePath, Document]) -> None:
        self.paths = [path for path, document in documents.items() if document.english]
        self.documents = [documents[path] for path in self.paths]
        self.words = sum(document.words for document in self.documents)
        uses: dict[str, list[Use]] = defaultdict(list)
        headings: set[tuple[str, ...]] = set()
        self._echoes: set[tuple[int, int]] = set()
        for file, document in enumerate(self.documents):
            for index, block in enumerate(document.blocks):
                if block.prose.kind == "heading":
                    if (heading := tuple(lemmas(block.prose))) in headings:
                        self._echoes.add((file, index))
                    headings.add(heading)
                for token, word in enumerate(lemmas(block.prose)):
                    if is_content(word):
                        uses[word].append(Use(file, index, token))
        self.uses = dict(uses)
        self.counts = Counter({word: len(found) for word, found in uses.items()})

    def sample(self, word: str, most: int) -> list[tuple[Prose, int]]:
        """The prose and the token of some uses that are spread evenly over the workspace."""
        uses = self.uses.get(word, [])
        return [(self.prose(use), use.token) for use in uses[:: 1 + len(uses) // most]]

    def afresh(self, word: str) -> list[Use]:
        """Its uses, less those in a heading that has come before, which a template put there."""
        return [use for use in self.uses.get(word, []) if use[:2] not in self._echoes]

    def prose(self, use: Use) -> Prose:
        return self.documents[use.file].blocks[use.block].prose

    def occurrence(self, use: Use, last_token: int | None = None) -> Occurrence:
        """Of one word, or of the run from it to a later token of its block."""
        document = self.documents[use.file]
        block = document.blocks[use.block]
        return Occurrence.of(self.paths[use.file], document, block, use.token, last_token or use.token)
