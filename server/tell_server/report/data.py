"""The report as JSON: what `tell check`, `attribute`, `vocab` and `voice check` give, together."""

from tell_engine.attribution.answer import attribution_json
from tell_engine.fusion import BANDS, POLICY
from tell_server.output.as_json import Json, file_part
from tell_server.output.view import View
from tell_server.output.vocabulary import audit_json
from tell_server.report.contents import Report
from tell_server.report.fired import Fired, what_fired


def report_json(report: Report) -> Json:
    rate, sentence = report.false_positive_rate
    return {
        "false_positive_rate": rate,
        "note": sentence,
        "policy": POLICY,
        "words": report.words,
        "bands": {band: report.bands[band] for band in BANDS},
        "fired": list(map(_fired, what_fired(report.documents, lambda tell: tell.id))),
        "habits": [
            {
                "rule": habit.rule,
                "median": round(habit.median, 4),
                "human_range": [round(habit.low, 4), round(habit.high, 4)],
                "files": habit.files,
                "files_beyond": habit.beyond,
            }
            for habit in report.habits
        ],
        "packs": [
            {"name": pack.name, "version": pack.version, "age_months": age, "weight": round(kept, 4)}
            for pack, age, kept in report.packs
        ],
        "documents": [
            {
                **file_part(view),
                "attribution": attribution_json(report.attributions[view.path]),
                "voice": _voice(view),
            }
            for view in report.documents
        ],
        **audit_json(report.audit),
        "problems": [problem.message for problem in report.problems],
    }


def _voice(view: View) -> Json | None:
    if not (voice := view.checked.checker.voice):
        return None
    from tell_engine.voice.own_voice import compare
    from tell_server.output.voice import comparison_json

    return comparison_json(compare(view.document, voice), view.document)


def _fired(fired: Fired) -> Json:
    # A rule may cover several habits, so it is described by its own tell and not by that of a finding.
    tell = fired.sightings[0].view.checked.checker.tells.get(fired.tell.id, fired.tell)
    return {
        "rule": tell.id,
        "count": fired.count,
        "findings": fired.findings,
        "files": len(fired.sightings),
        "by_file": [
            {"path": each.view.path.as_posix(), "count": each.count, "findings": len(each.alerts)}
            for each in [*fired.sightings, *fired.unmarked]
        ],
        "scored": fired.scored,
        "per_1k": fired.per_1k and round(fired.per_1k, 4),
        "human_per_1k": fired.people_per_1k,
        "human_limit_per_1k": fired.top_per_1k and round(fired.top_per_1k, 4),
        "message": tell.message,
        "advice": tell.advice,
    }
