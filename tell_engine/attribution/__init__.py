"""Which family of models a text is nearest to. It reads an assessment and adds nothing to it."""
