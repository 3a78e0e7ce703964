"""Fills the templates. Each format escapes every value that it prints, so no template has to remember to."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from tell_engine import fusion
from tell_engine.attribution.answer import family_name
from tell_engine.passages import PASSAGE, standing_out
from tell_server.check.batch import Checked
from tell_server.check.fixes import safe_replacement
from tell_server.output.arithmetic import notes, signed
from tell_server.output.markdown import as_text
from tell_server.output.terminal import counted, inert_html, safe
from tell_server.report import charts
from tell_server.report.addresses import address
from tell_server.report.contents import Report
from tell_server.report.marked_source import by_passage, place_of
from tell_server.report.paragraph_reasons import reasons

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
    return as_text(safe(value))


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
        signed=signed,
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
        "address": address,
        "file_address": lambda path, *within: address("file", name_of(path), *within),
        "policy": fusion,
        "charts": charts,
        "passage_tell": PASSAGE,
        "by_passage": by_passage,
        "place_of": place_of,
        "reasons": reasons,
        "safe_replacement": safe_replacement,
        "first_of": _first_of,
        "remarks": _remarks,
        "notes": notes,
    }


def _title(report: Report) -> str:
    return safe(report.folder.name or report.folder)


def _rate(per_1k: float | None) -> str:
    if per_1k is None:
        return "–"
    return "<0.01" if 0 < per_1k < 0.005 else f"{per_1k:.{1 if per_1k >= 10 else 2}f}"


def _first_of(items: list[str], most: int) -> str:
    return ", ".join(items[:most]) + f" and {len(items) - most} more" * (len(items) > most)


def _remarks(checked: Checked) -> str:
    """What must be said wherever the band is, because the band alone would hide it."""
    passages = checked.assessment.passages
    return " ".join([f"{standing_out(len(passages))}."] * bool(passages) + checked.assessment.facts)
