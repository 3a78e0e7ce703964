"""How to pass a gate and keep the text as it is. A comment is advised only after it has been tried."""

import json
import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from tell_engine.evidence import Finding
from tell_engine.text import Document, parse
from tell_server.check.batch import Checked
from tell_server.workspace.files import absolute
from tell_server.workspace.globs import pattern_for

FOR_A_COUNT = "To accept the present findings, run `tell check --write-baseline` on these files."
FOR_SEVERAL_FILES = "To keep the new text of a file, add that file to `exclude` in the settings."


def for_errors(checked: Checked, errors: Sequence[Finding], given: Mapping[str, Any]) -> str:
    comment = _comment(checked, "tell-ignore-next-line")
    before = checked.assessment.document
    if tried := _with_comment_above([error.start for error in errors], comment, before):
        lines = sorted({before.lines.locate(error.start)[0] for error in errors})
        moved = (tried.lines.span(line + inserted) for inserted, line in enumerate(lines, 1))
        # A habit is marked only once, so with that line ignored its next use would be marked.
        if all(map(tried.ignores.cover, moved)) and not any(len(error.occurrences) > 1 for error in errors):
            return f"To keep a line{_in_format(checked)}, put `{comment}` on a line of its own above it."
    command = ["tell", "check", "--write-baseline"]
    command += [] if checked.checker.settings.uses_models else ["--no-models"]
    command += [f"--baseline={given['baseline']}"] if given.get("baseline") else []
    command += [f"--fail-on-rule={rule}" for rule in dict.fromkeys(error.rule for error in errors)]
    return f"To keep the text, accept its findings with `{shlex.join([*command, str(checked.path)])}`."


def for_a_band(checked: Checked) -> str:
    comment = _comment(checked, "tell-ignore-file")
    if _silences_all(checked, comment):
        return f"To keep all the text{_in_format(checked)}, put `{comment}` above its first paragraph."
    return _excluding(checked)


def for_new_text(checked: Checked) -> str:
    off, on = _comment(checked, "tell-off"), _comment(checked, "tell-on")
    if _silences_all(checked, off):
        return f"To keep new text{_in_format(checked)}, put `{off}` above it and `{on}` below it."
    return _excluding(checked)


def _excluding(checked: Checked) -> str:
    path, settings = absolute(checked.path), checked.checker.settings
    folder = project if path.is_relative_to(project := settings.project_of(path)) else path.parent
    pattern = json.dumps(pattern_for(path.relative_to(folder).as_posix()), ensure_ascii=False)
    file = settings.file or folder / "tell.toml"
    return f"To keep the text, add its file to the list `exclude = [{pattern}]` in {file}."


def _silences_all(checked: Checked, comment: str) -> bool:
    """Whether the comment, above the first paragraph, hides the last one."""
    document = checked.assessment.document
    starts = [b.span[0] for b in document.blocks[document.first_in_body :] if b.prose.kind != "heading"]
    tried = _with_comment_above(starts[:1], comment, document)
    return (
        tried is not None
        and bool(tried.ignores.comments)
        and len(tried.blocks) <= len(document.blocks) - len(starts)
    )


def _with_comment_above(offsets: Sequence[int], comment: str, document: Document) -> Document | None:
    if document.format.needs_extraction:
        return None
    source = document.source
    for line in sorted({document.lines.locate(offset)[0] for offset in offsets}, reverse=True):
        start = document.lines.span(line)[0]
        source = f"{source[:start]}{comment}\n{source[start:]}"
    return parse(source, format=document.format)


def _comment(checked: Checked, command: str) -> str:
    is_mdx = checked.path.suffix.lower() == ".mdx"
    opener, closer = ("{/* ", " */}") if is_mdx else checked.assessment.document.format.comment
    return opener + command + closer


def _in_format(checked: Checked) -> str:
    return f" in a {checked.path.suffix} file" if checked.path.suffix else ""
