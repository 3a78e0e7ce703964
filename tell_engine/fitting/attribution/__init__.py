"""Fitting and measuring family attribution."""

from tell_engine.fitting.attribution.fit import fit_attribution
from tell_engine.fitting.attribution.study import evaluate_attribution
from tell_engine.fitting.attribution.tables import attribution_tables

__all__ = ["attribution_tables", "evaluate_attribution", "fit_attribution"]
