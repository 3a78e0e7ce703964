"""Fitting and evaluation on a labelled corpus. The rest of the engine never imports it."""
