"""The code in the pages for contributors runs as it stands."""

import re
import sys
import textwrap
from pathlib import Path
from types import ModuleType

from tell_server.output import FORMATS

EXTENDING = (Path(__file__).parents[1] / "docs/dev/extending.md").read_text("utf-8")
DRAFT = "We delve into the logs.\n\n> The pilot book says that the rock is further out than it is.\n"


def test_the_example_of_an_output_format_works(tell, tmp_path, monkeypatch):
    module = ModuleType("tell_server.output.places")
    exec(textwrap.dedent(re.search(r"```python\n(.*?) *```", EXTENDING, re.DOTALL)[1]), vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    # The command has already read the names of the formats, so the example takes the place of one.
    monkeypatch.setitem(FORMATS, "csv", "places")
    monkeypatch.chdir(tmp_path)
    Path("a.md").write_text(DRAFT)
    result = tell("check", "--no-models", "--no-cache", "--format", "csv", "a.md")
    finding, left_out = result.stdout.splitlines()
    assert finding == 'a.md:1\t"delve into" is showy.'
    assert left_out.startswith("a.md\tQuotations")
