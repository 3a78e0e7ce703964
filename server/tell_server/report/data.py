"""The report as JSON: what `tell check`, `attribute`, `vocab` and `voice check` give, together."""

from tell_engine.attribution.answer import attribution_json
from tell_engine.fusion import POLICY
from tell_server.check.batch import Checked
from tell_server.output.as_json import Json, document_json
from tell_server.output.vocabulary import audit_json
from tell_server.report.contents import Report
from tell_server.report.fired import Fired


def report_json(report: Report) -> Json:
    rate, sentence = report.false_positive_rate
    return {
        "false_positive_rate": rate,
        "note": sentence,
        "policy": POLICY,
        "words": report.words,
        "bands": report.bands,
        "fired": list(map(_fired, report.fired)),
        "habits": [
            {
                "rule": habit.feature.tell.id,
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
                **document_json(checked),
                "attribution": attribution_json(report.attributions[checked.path]),
                "voice": _voice(checked),
            }
            for checked in report.documents
        ],
        **audit_json(report.audit),
        "problems": [problem.message for problem in report.problems],
    }


def _voice(checked: Checked) -> Json | None:
    if not (voice := checked.checker.voice):
        return None
    from tell_engine.voice.own_voice import compare
    from tell_server.output.voice import comparison_json

    document = checked.assessment.document
    return comparison_json(compare(document, voice), document)


def _fired(fired: Fired) -> Json:
    return {
        "rule": fired.tell.id,
        "count": fired.count,
        "findings": fired.findings,
        "files": len(fired.sightings),
        "by_file": [
            {"path": each.checked.path.as_posix(), "count": each.count, "findings": len(each.findings)}
            for each in [*fired.sightings, *fired.unmarked]
        ],
        "scored": fired.scored,
        "per_1k": fired.per_1k and round(fired.per_1k, 4),
        "human_per_1k": fired.people_per_1k,
        "human_limit_per_1k": fired.top_per_1k and round(fired.top_per_1k, 4),
        "message": fired.tell.message,
        "advice": fired.tell.advice,
    }
