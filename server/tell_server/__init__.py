"""The ways in: the command line, the language server and the report."""
