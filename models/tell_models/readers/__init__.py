"""Readers for the instruments that need a model or a file: see `tell_engine.readings`.

Each module has its instrument's name and an `open_reader(progress, ...)`, and is imported when first needed.
"""
