"""The vocabulary audit under a workspace's settings. `tell vocab` and the report share it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tell_engine.errors import Problem, TellError
from tell_engine.providers import Provider
from tell_engine.text import Document
from tell_engine.vocabulary.audit import Auditor
from tell_engine.vocabulary.lemmas import is_content, lemmas_of, rates_of
from tell_engine.vocabulary.meanings import Encode
from tell_engine.vocabulary.reference import FILE, load_reference
from tell_models import ModelError
from tell_server.check import providers
from tell_server.check.pipeline import Readers
from tell_server.check.selection import documents_in
from tell_server.config.profiles import SHIPPED_PROFILE, open_voice, own_space, profile_with
from tell_server.config.settings import settings_for

AUDITING = "auditing the vocabulary"
MIN_OWN_WORDS = 1000
"""In fewer, one use of a word is already a high rate."""


def auditor_for(
    documents: Mapping[Path, Document],
    given: Mapping[str, Any],
    readers: Readers,
    on_problem: Callable[[Problem], None],
    own_rates: Mapping[str, float] | None = None,
) -> Auditor:
    """The audit spans the files: a word that any of their settings define is defined for all.

    A voice stands in for `own_rates` only if it is the voice of every file. The encoder is used only if
    models are on for every file, and `on_problem` is told if it cannot be had.
    """
    in_force = [settings_for(path, given) for path in documents]
    profile = next((settings.profile for settings in in_force if settings.profile), None)
    reference = load_reference(profile_with(FILE, profile))
    if not reference.habits:
        reference = replace(reference, habits=load_reference(SHIPPED_PROFILE).habits)
    if own_rates is None and len({settings.voice for settings in in_force}) == 1 and in_force[0].voice:
        own_rates = open_voice(in_force[0].voice, own_space(profile)).rates(reference)
    encode = None
    if in_force and all(settings.uses_models for settings in in_force):
        encode = encoding_with(readers, providers.encoder(in_force[0]), on_problem)
    return Auditor(
        dict(documents.items()),
        reference,
        glossary={entry.term for settings in in_force for entry in settings.glossary},
        own_rates=own_rates,
        encode=encode,
    )


def encoding_with(
    readers: Readers, encoder: Provider, on_problem: Callable[[Problem], None] = lambda problem: None
) -> Encode:
    def encode(uses: Sequence[Any]) -> list[Any] | None:
        try:
            embeddings = []
            for embedding in readers.open(encoder).read(uses):
                embeddings.append(embedding)
                readers.progress("sorting a word's uses by meaning", len(embeddings), len(uses))
            return embeddings
        except ModelError as error:
            on_problem(Problem(f"grouping senses without the encoder: {error}", fails=False))
            return None

    return encode


def read_own_rates(paths: Sequence[Path]) -> tuple[dict[str, float], list[Problem]]:
    """The rates of the words in the writer's own files."""
    documents, problems = documents_in(paths, {})
    words = sum(document.words for document in documents.values())
    if words < MIN_OWN_WORDS:
        causes = "".join(f"; {problem.message}" for problem in problems[:1])
        raise TellError(f"--against found {words} words of prose, and it takes {MIN_OWN_WORDS:,}{causes}")
    return rates_of(documents.values()), problems


def require_one_word(word: str, option: str) -> None:
    if list(map(is_content, lemmas_of(word))) != [True]:
        raise TellError(f'{option} takes one content word of three letters or more, and "{word}" is not one')
