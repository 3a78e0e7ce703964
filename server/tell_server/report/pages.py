"""Fills the templates. Each format escapes every value that it prints, so no template has to remember to."""

import base64
import hashlib
import io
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
from tell_server.config.profiles import SHIPPED_PROFILE
from tell_server.output import caseload
from tell_server.output import view as wording
from tell_server.output.escaping import as_markdown
from tell_server.output.place import place_of
from tell_server.output.terminal import counted, first_of, inert_html, safe
from tell_server.output.view import View
from tell_server.output.vocabulary import sense_in_words
from tell_server.report import charts
from tell_server.report.contents import Report
from tell_server.report.marked_source import by_passage, in_context

TEMPLATES = Path(__file__).with_name("templates")
_PIECES_AT_ONCE = 5000


def html(report: Report) -> bytes:
    script, style = _joined("report.js", "navigation.js"), _joined("report.css", "document.css")
    return _page("body.html.jinja", script, style, _values(report))


def single(view: View) -> bytes:
    """The page for one file. It has no script, and names no folder."""
    style = _joined("report.css", "document.css", "single.css")
    is_shipped = view.assessment.context.profile.folder == SHIPPED_PROFILE
    values = {"view": view, "title": safe(view.path.name), "is_shipped": is_shipped}
    return _page("single.html.jinja", "", style, values)


def _page(body: str, script: str, style: str, values: dict[str, Any]) -> bytes:
    """It is encoded some lines at a time, since a large report as one string would take far more memory."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    values |= {"body": body, "script": Markup(script), "script_hash": digest, "style": Markup(style)}
    stream = _environment(for_html=True).get_template("page.html.jinja").stream(values)
    stream.enable_buffering(_PIECES_AT_ONCE)
    page, rest = io.BytesIO(), ""
    for text in stream:
        lines, line_end, rest = (rest + text).rpartition("\n")
        page.write(inert_html(lines + line_end).encode())
    return page.getvalue()


def markdown(report: Report) -> str:
    return _environment(for_html=False).get_template("report.md.jinja").render(_values(report))


def _joined(*names: str) -> str:
    return "".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)


@cache
def _environment(*, for_html: bool) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        autoescape=for_html,
        finalize=None if for_html else lambda value: as_markdown(safe(value)),
    )
    environment.filters.update(
        family=family_name,
        sense=sense_in_words,
        percent="{:.0%}".format,
        counted=counted,
        signed=wording.signed,
        visible=safe,
        rate=_rate,
        commas="{:,}".format,
    )
    environment.globals.update(
        policy=fusion,
        charts=charts,
        caseload=caseload,
        wording=wording,
        passage_tell=PASSAGE,
        by_passage=by_passage,
        in_context=in_context,
        first_of=first_of,
        place_of=place_of,
    )
    return environment


def _values(report: Report) -> dict[str, Any]:
    # A page names each file hundreds of times.
    name_of = cache(report.name_of)
    documents = {view.path: view.document for view in report.documents}
    return {
        "report": report,
        "title": safe(report.folder.name or report.folder),
        "path_of": name_of,
        "name": lambda path: safe(name_of(path)),
        "where": lambda use: place_of(documents[use.path], use.start, use.end).in_file(
            safe(name_of(use.path))
        ),
        "address": _address,
        "file_address": lambda path, *within: _address("file", name_of(path), *within),
    }


def _address(kind: str, name: str, *within: int | str) -> str:
    """An id such as `file/docs/plan.md:12:5`, which outlives the report. A colon in the name is escaped."""
    return ":".join([f"{kind}/{quote(os.fsencode(name))}", *(quote(str(part)) for part in within)])


def _rate(per_1k: float | None) -> str:
    if per_1k is None:
        return "–"
    return "<0.01" if 0 < per_1k < 0.005 else f"{per_1k:.{1 if per_1k >= 10 else 2}f}"
