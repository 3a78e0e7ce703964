"""A writer's own voice: learnt from their unaided texts, and held against a draft.

`people` makes a passage a vector, and a `gauge` says how far that lies from the writer. `differences`
says how, in words. `habits` is what the other instruments should let pass.
"""
