"""Fitting and measuring family attribution."""

from tell_fit.attribution.fit import fit_attribution
from tell_fit.attribution.study import evaluate_attribution
from tell_fit.attribution.tables import attribution_tables

__all__ = ["attribution_tables", "evaluate_attribution", "fit_attribution"]
