"""Find References and Rename over a whole folder. This runs in a worker, which keeps the files parsed."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from lsprotocol import types

from tell_engine.choices import Term
from tell_engine.errors import TellError
from tell_engine.text import Document, parse
from tell_engine.text.formats import format_of
from tell_engine.tuning import tune_for_a_command
from tell_engine.vocabulary.company import Company
from tell_engine.vocabulary.lemmas import forms, token_starts, wording_of
from tell_engine.vocabulary.meanings import Group, sort_by_meaning
from tell_engine.vocabulary.occurrences import Occurrence, occurrences_of, word_at
from tell_engine.vocabulary.renaming import link_targets, plain_form, require_name
from tell_server.check import providers
from tell_server.check.pipeline import Readers
from tell_server.check.renames import in_the_phrase_of, phrase_of, rename_uses, terms_for
from tell_server.check.selection import select_files
from tell_server.check.vocabulary_audit import encoding_with
from tell_server.config.settings import format_for, settings_for
from tell_server.lsp.positions import Encoding, Text
from tell_server.workspace.files import read_text

_UNSURE = "it may have another meaning"

_parsed: dict[Path, tuple[object, Document]] = {}
"""Each with what it was made from, which tells when it is out of date."""


class OpenText(NamedTuple):
    source: str
    language: str
    uri: str


@dataclass(frozen=True)
class Query:
    """The word at an offset of one of the open texts."""

    path: Path
    offset: int
    root: Path | None
    """The folder to search besides the open texts."""
    texts: Mapping[Path, OpenText]
    given: Mapping[str, Any]
    encoding: Encoding

    def uri_of(self, path: PurePath) -> str:
        return self.texts[Path(path)].uri if path in self.texts else Path(path).as_uri()


@dataclass(frozen=True)
class Rename:
    word: str
    name: str
    edits: dict[str, list[tuple[types.TextEdit, str]]]
    """By URI. Each comes with the reason why the writer should look at it, or an empty string."""
    left: list[str]
    """A line for each use that is left for the writer."""
    terms: list[Term]


def find_uses(readers: Readers, query: Query) -> list[Any]:
    """As JSON already. The protocol's classes would take seconds over a common word."""
    locations = []
    for (path, document), uses in groupby(_uses(query, _documents(query))[2], attrgetter("path", "document")):
        uri, text = query.uri_of(path), document.measure(_text, query.encoding)
        locations += [{"uri": uri, "range": text.range_json(*use.span)} for use in uses]
    return locations


def rename(readers: Readers, query: Query, typed: str, has_preview: bool) -> Rename:
    """With a preview, the writer picks among the doubtful uses. Without one, they are left and listed.

    "~name" renames only the meaning under the cursor, and "~~name" only the phrase. In a preview, the other
    meanings are always offered too, unticked.
    """
    documents = _documents(query)
    word, here, uses = _uses(query, documents)
    name = plain_form(require_name(typed.lstrip("~ ")), here)
    phrase = in_the_phrase_of(here, word, uses)
    chosen, doubts = phrase if typed.startswith("~~") else uses, dict[Occurrence, str]()
    if not typed.startswith("~~") and (has_preview or typed.startswith("~")):
        groups = _meanings(readers, query, word, uses, here)
        if typed.startswith("~") and len(groups) < 2:
            why = (
                f'no second meaning of "{word}" was found' if groups else "sorting meanings takes the models"
            )
            raise TellError(
                f'{why}. Type "~~{name}" to rename only this phrase, or "{name}" to rename every use'
            )
        doubts = _doubts(word, groups, set(phrase))
        chosen = uses if has_preview else list(dict.fromkeys([*groups[0].uses, *phrase]))
    targets = link_targets(document.source for document in documents.values())
    renamed, left = rename_uses(word, dict.fromkeys(chosen, name), targets)
    edits = defaultdict(list)
    for use, (start, end, text, _, doubt) in sorted(renamed.items(), key=lambda item: item[0].span):
        if (doubt := doubts.get(use, doubt)) and not has_preview:
            left[use] = doubt
        else:
            where = use.document.measure(_text, query.encoding).range(start, end)
            edits[query.uri_of(use.path)].append((types.TextEdit(where, text), doubt))
    lines = [f"{use.path.name}:{use.place.line} ({left[use]})" for use in uses if use in left]
    if has_preview and doubts:
        # The editor never says which uses stayed ticked, so only the writer's own phrase is surely renamed.
        terms = terms_for(word, dict.fromkeys(phrase, name), uses)
    else:
        terms = terms_for(word, {use: name for use in chosen if use not in doubts}, uses)
    return Rename(word, name, dict(edits), lines, terms)


def _meanings(
    readers: Readers, query: Query, word: str, uses: list[Occurrence], here: Occurrence
) -> list[Group]:
    """The one under the cursor comes first. There are none without the models."""
    settings = settings_for(query.path, query.given)
    if not settings.uses_models:
        return []
    company = Company([document for _, document in _parsed.values()])
    meanings = sort_by_meaning(word, uses, encoding_with(readers, providers.encoder(settings)), company)
    if not meanings:
        return []
    # One group can hide close meanings, and a rename that joined them would be wrong.
    groups = meanings.groups if len(meanings.groups) > 1 else meanings.parts
    return sorted(groups, key=lambda group: here not in group.uses)


def _doubts(word: str, groups: list[Group], certain: set[Occurrence]) -> dict[Occurrence, str]:
    """Each of the other meanings is known by its commonest phrases."""
    doubts = dict.fromkeys(groups[0].doubtful, _UNSURE) if groups else {}
    for group in groups[1:]:
        phrases = Counter(filter(None, (phrase_of(word, use) for use in group.uses))).most_common(3)
        listed = ", ".join(text for text, _ in phrases).replace(f"[{word}]", word)
        why = f"{_UNSURE}, as in: {listed or group.uses[0].place.context}"
        doubts |= dict.fromkeys(group.uses, why)
    return {use: why for use, why in doubts.items() if use not in certain}


def _uses(query: Query, documents: Mapping[PurePath, Document]) -> tuple[str, Occurrence, list[Occurrence]]:
    if not (here := word_at(query.offset, query.path, documents[query.path])):
        raise TellError("there is no word here")
    [word] = wording_of(forms(here.prose)[here.first])
    return word, here, occurrences_of((word,), documents)


def _documents(query: Query) -> dict[PurePath, Document]:
    """An editor cannot point into a Word file or a PDF, so those are passed over."""
    # Otherwise the answer for a common word sets off collections that walk every parsed file.
    tune_for_a_command()
    on_disk = select_files([query.root], query.given)[0].files if query.root else []
    editable = (path for path in on_disk if not format_of(path.name).needs_extraction)
    paths = dict.fromkeys([*editable, *query.texts])
    for gone in _parsed.keys() - paths:
        del _parsed[gone]
    documents: dict[PurePath, Document] = {}
    for path in paths:
        # The check of a file reports what is wrong with it.
        with suppress(TellError):
            source, language, _ = query.texts.get(path) or (read_text(path), "", "")
            origin = source, format_for(path, settings_for(path, query.given), language)
            if path not in _parsed or _parsed[path][0] != origin:
                _parsed[path] = origin, parse(source, format=origin[1])
                # Done now, this spares the first search for a common word a third of its time.
                for block in _parsed[path][1].blocks:
                    token_starts(block.prose)
            documents[path] = _parsed[path][1]
    return documents


def _text(document: Document, encoding: Encoding) -> Text:
    return Text.of(document.source, encoding)
