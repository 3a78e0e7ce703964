"""Fills the templates. Each format escapes every value that it prints, so no template has to remember to."""

import base64
import hashlib
import os
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from tell_engine import fusion
from tell_engine.attribution.answer import family_name
from tell_engine.passages import PASSAGE
from tell_server.output import view as wording
from tell_server.output.escaping import as_markdown
from tell_server.output.terminal import counted, inert_html, safe
from tell_server.report import charts
from tell_server.report.contents import Report
from tell_server.report.marked_source import by_passage, in_context

TEMPLATES = Path(__file__).with_name("templates")


def html(report: Report) -> str:
    environment = _environment(autoescape=True)
    script, style = _joined("report.js", "navigation.js"), _joined("report.css", "document.css")
    body = environment.get_template("body.html.jinja").render(_values(report))
    page = environment.get_template("page.html.jinja").render(
        title=_title(report),
        body=Markup(body),
        body_hash=_hash(body),
        script=Markup(script),
        script_hash=_hash(script),
        style=Markup(style),
    )
    return inert_html(page)


def markdown(report: Report) -> str:
    return _environment(finalize=_as_markdown_text).get_template("report.md.jinja").render(_values(report))


def _joined(*names: str) -> str:
    return "".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode(errors="replace")).digest()).decode()


def _as_markdown_text(value: object) -> str:
    return as_markdown(safe(value))


def _environment(**options: Any) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **options,
    )
    environment.filters.update(
        family=family_name,
        percent="{:.0%}".format,
        counted=counted,
        signed=wording.signed,
        visible=safe,
        rate=_rate,
        commas="{:,}".format,
    )
    return environment


def _values(report: Report) -> dict[str, Any]:
    # A page names each file hundreds of times.
    name_of = cache(report.name_of)
    return {
        "report": report,
        "title": _title(report),
        "path_of": name_of,
        "name": lambda path: safe(name_of(path)),
        "where": lambda use: report.place(use.path, use.start, use.end).in_file(safe(name_of(use.path))),
        "address": _address,
        "file_address": lambda path, *within: _address("file", name_of(path), *within),
        "policy": fusion,
        "charts": charts,
        "passage_tell": PASSAGE,
        "by_passage": by_passage,
        "in_context": in_context,
        "wording": wording,
        "first_of": wording.first_of,
    }


def _address(kind: str, name: str, *within: int | str) -> str:
    """An id such as `file/docs/plan.md:12:5`, which outlives the report. A colon in the name is escaped."""
    return ":".join([f"{kind}/{quote(os.fsencode(name))}", *(quote(str(part)) for part in within)])


def _title(report: Report) -> str:
    return safe(report.folder.name or report.folder)


def _rate(per_1k: float | None) -> str:
    if per_1k is None:
        return "–"
    return "<0.01" if 0 < per_1k < 0.005 else f"{per_1k:.{1 if per_1k >= 10 else 2}f}"
