"""The language server.

`server` routes messages, `session` decides when a draft is checked, and `scoring` when the models read it.
Each check leaves a `Snapshot`, and everything in `features` is a plain function of one.
"""
