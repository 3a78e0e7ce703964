"""Why each paragraph has the score that it has."""

from collections import defaultdict
from dataclasses import replace

from tell_engine.assessment import Assessment
from tell_engine.evidence import Evidence
from tell_engine.fusion import FIRES_ABOVE
from tell_engine.instruments import predictability, probe
from tell_engine.instruments.phrasing import NAME as PHRASING
from tell_engine.instruments.rules.rulebook import JUDGE
from tell_engine.paragraphs import weigh_paragraphs


def reasons(assessment: Assessment) -> dict[int, str]:
    """By block. Each kind of evidence is weighed alone, and is named where it makes a difference."""
    by_kind = defaultdict(list)
    for row in assessment.fusion.rows:
        if row.evidence.by_block:
            # The row's confidence is for the whole document. Paragraphs have confidences of their own.
            by_kind[_kind_of(row.evidence)].append(replace(row.evidence, confidence=1))
    weights: dict[int, dict[str, float]] = defaultdict(dict)
    for kind, evidence in by_kind.items():
        totals = weigh_paragraphs(assessment.document, assessment.context, evidence)
        for block, total in enumerate(totals.tolist()):
            if abs(total) > FIRES_ABOVE:
                weights[block][kind] = total
    return {block: _in_words(own) for block, own in weights.items()}


def _kind_of(evidence: Evidence) -> str:
    if evidence.instrument == JUDGE or evidence.instrument.startswith("pack."):
        return "the marked words"
    if evidence.instrument == probe.NAME:
        return "the probe"
    if evidence.group == predictability.GROUP:
        return "its predictability"
    return "its phrasing" if evidence.instrument == PHRASING else f"the {evidence.instrument} instrument"


def _in_words(weights: dict[str, float]) -> str:
    heaviest_first = sorted(weights, key=lambda kind: -abs(weights[kind]))
    sides = {
        "Raised": [kind for kind in heaviest_first if weights[kind] > 0],
        "Lowered": [kind for kind in heaviest_first if weights[kind] < 0],
    }
    return " ".join(f"{verb} by {' and by '.join(kinds)}." for verb, kinds in sides.items() if kinds)
