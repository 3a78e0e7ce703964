"""Results as people and programs read them. `view` decides what is said, and each format lays it out."""

FORMATS = {
    "text": "text",
    "json": "as_json",
    "sarif": "sarif",
    "github": "github",
    "brief": "brief",
    "markdown": "summary",
    "csv": "as_csv",
}
"""Each value of `tell check --format`, and its module in this package, which is imported only when chosen.

The module has two functions. `file_part(view)` makes one file's part of the output, which must pickle, since
it may be made in another process. `print_run(run)` is given all the parts, and prints the whole.
"""
