"""Fitting and measuring family attribution."""

from tell_engine.fitting.attribution.fit import fit_attribution

__all__ = ["fit_attribution"]
