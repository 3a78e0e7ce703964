"""A report on a whole workspace: gathered once, then written as HTML, Markdown or JSON."""
