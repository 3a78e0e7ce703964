"""What each tool does. Nothing here knows of the protocol."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from tell_engine.errors import Problem, TellError, unknown
from tell_models import Progress
from tell_server.check.batch import Batch
from tell_server.check.parallel import digests
from tell_server.check.rule_catalogue import Entry, catalogue, checker_here, rate
from tell_server.check.selection import Selection, read_documents, select_files
from tell_server.check.vocabulary_audit import auditor_for, require_one_word
from tell_server.config.settings import is_excluded
from tell_server.mcp.folder import Folder
from tell_server.output import brief
from tell_server.output.as_json import SCHEMA, Json, file_part
from tell_server.output.escaping import one_line, quoted
from tell_server.output.rename_plan import plan_lines
from tell_server.output.view import View
from tell_server.output.vocabulary import agent_audit_lines
from tell_server.workspace.files import STDIN, source_of

Form = Literal["brief", "json"]
Answer = tuple[str, list[Problem]]

MOST_JSON_BYTES = 32_000
_MOST_BRIEF_BYTES = 16_000
_MOST_IN_A_GROUP = 150
_MOST_EXAMPLES = 4
_FIELDS = ("path", "words", "total", "band", "weighed", "facts", "left_out")
_LISTS = ("passages", "findings", "steps")


class Tools:
    """Keeps the packs and models loaded. Only `explain_rule` may run beside another call."""

    def __init__(self, *, models: bool) -> None:
        self._models, self._folder, self._batch = models, Folder(), Batch()
        checker_for = self._batch.checker_for
        self._batch.checker_for = lambda settings: checker_for(self._folder.confined(settings))

    def check_text(self, text: str, name: str | None, form: Form, models: bool, progress: Progress) -> Answer:
        with self._call(models, progress) as given:
            path = self._folder.path_of(name) if name else STDIN
            if name and is_excluded(path, given):
                raise TellError(f"{path}: excluded by the settings")
            texts = {path: source_of(text.encode(errors="replace"), path)}
            return self._check(Selection([path], given, texts, named=frozenset(texts)), [], form, progress)

    def check_files(self, paths: Sequence[str], form: Form, models: bool, progress: Progress) -> Answer:
        with self._call(models, progress) as given:
            return self._check(*self._select(paths, given), form, progress)

    def explain_rule(self, rule: str, progress: Progress) -> Answer:
        with self._folder.guarding_reads():
            checker = checker_here()
            problems = [Problem(problem, fails=False) for problem in checker.problems]
            return "\n".join(_explanation(rule, catalogue(checker))), problems

    def audit_vocabulary(
        self, paths: Sequence[str], word: str | None, models: bool, progress: Progress
    ) -> Answer:
        if word is not None:
            require_one_word(word, "`word`")
        with self._call(models, progress) as given:
            selection, problems = self._select(paths, given)
            documents, unread = read_documents(selection, progress)
            problems += unread
            if not documents:
                return "", problems
            auditor = auditor_for(documents, given, self._batch.readers, problems.append)
            if word is None:
                return "\n".join(agent_audit_lines(auditor.audit())), problems
            return "\n".join(plan_lines(word, auditor.look_up(word), _MOST_IN_A_GROUP)), problems

    @contextmanager
    def _call(self, models: bool, progress: Progress) -> Iterator[dict[str, Any]]:
        """Gives the settings that this call overrides."""
        self._batch.readers.progress = progress
        self._batch.readers.forget_failures()
        with self._folder.guarding_reads():
            yield {"models": None if models and self._models else "off"}

    def _select(self, names: Sequence[str], given: dict[str, Any]) -> tuple[Selection, list[Problem]]:
        selection, problems = select_files(list(map(self._folder.path_of, names)), given)
        if not selection.files:
            problems.append(Problem("these paths hold no documents to check"))
        return selection, problems

    def _check(self, selection: Selection, problems: list[Problem], form: Form, progress: Progress) -> Answer:
        def views() -> Iterator[View]:
            for result in digests(self._batch, selection, View, progress):
                if isinstance(result, Problem):
                    problems.append(result)
                else:
                    yield result

        if form == "json":
            return _findings_json(views()), problems
        return "\n".join(brief.run_lines(list(map(brief.file_part, views())), _MOST_BRIEF_BYTES)), problems


def _findings_json(views: Iterable[View]) -> str:
    """Without the arithmetic. Once one thing does not fit, all that follows it is only counted."""
    documents: list[Json] = []
    left_out = dict.fromkeys(("documents", *_LISTS), 0)
    room = MOST_JSON_BYTES - 200

    def add(item: Json, to: list[Json], kind: str) -> None:
        nonlocal room
        room -= len(json.dumps(item)) + 2
        if room >= 0:
            to.append(item)
        else:
            left_out[kind] += 1

    for whole in map(file_part, views):
        document: Json = {field: whole[field] for field in _FIELDS} | {name: [] for name in _LISTS}
        add(document, documents, "documents")
        for passage in whole["passages"]:
            add(passage, document["passages"], "passages")
        for kind in ("steps", "findings"):
            for finding in whole[kind]:
                lines = sorted({use["line"] for use in finding.pop("occurrences")})
                add(finding | {"occurrence_lines": lines}, document[kind], kind)
    return json.dumps({"schema": SCHEMA, "documents": documents, "left_out_for_size": left_out})


def _explanation(name: str, entries: Mapping[str, Entry]) -> Iterator[str]:
    """`name` is a rule's id, or the part of one before its dot. An agent is not told how to silence it."""
    if name in entries:
        yield from _rule(entries[name])
    elif members := [entry.tell.id for entry in entries.values() if entry.family == name]:
        yield f"These rules can each be explained: {one_line(', '.join(members), 4000)}"
    else:
        raise TellError(unknown("rule", name, {*entries, *(entry.family for entry in entries.values())}))


def _rule(entry: Entry) -> Iterator[str]:
    tell = entry.tell
    yield f"{one_line(tell.id, 100)}: {one_line(tell.message, 400)}"
    yield f"Why: {one_line(tell.rationale, 1000)}"
    yield f"Advice: {one_line(tell.advice, 1000)}"
    if fit := entry.fit:
        people, models = rate(fit.human), rate(fit.machine)
        yield f"Measured uses in 1,000 words: {people} in people's text, and {models} in models'."
    if entry.rule:
        for label, examples in (("It marks", entry.rule.fires), ("It does not mark", entry.rule.silent)):
            yield from (f"{label}: {quoted(text.strip(), 200)}" for text in examples[:_MOST_EXAMPLES])
    if entry.state != "on":
        yield "This rule is not shown under this project's settings."
