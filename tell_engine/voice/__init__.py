"""A writer's own voice: learnt from their unaided texts, and held against a draft."""
