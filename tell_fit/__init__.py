"""Fitting, evaluation and studies on a labelled corpus. Nothing that checks a document imports it."""
