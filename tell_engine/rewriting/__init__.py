"""Rewrites from the writer's own model: what it is asked, and which of its answers are let through.

The caller supplies both models, so nothing here opens a connection or loads one.
"""
