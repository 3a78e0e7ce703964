"""What each import and each load costs when `tell check --no-models` starts.

    python benchmarks/start_up.py

The steps run in order in a new process, so each is charged only for what the earlier ones did not load.
"""

import subprocess
import sys
from statistics import median

import click
from timing import with_bytecode

STEPS = {
    "Python": "import gc, os; gc.set_threshold(200_000); os.environ['OPENBLAS_NUM_THREADS'] = '1'",
    "import click": "import click",
    "import numpy": "import numpy",
    "import regex, pyromark and sentencex": "import regex, pyromark, sentencex",
    "import importlib.metadata": "import importlib.metadata",
    "import TELL": "import tell_server.cli.check, tell_server.cli.check_run\n"
    "import tell_engine.text.formats.markdown",
    "validate the settings": "from tell_server.config.settings import settings_for\n"
    "settings = settings_for(None, {'models': 'off'})",
    "look for added instruments": "from tell_engine.instruments.registry import instruments; instruments()",
    "load the packs": "from tell_server.check.checker import shipped_packs; shipped_packs()",
    "load the profile and index the rules": "from tell_server.check.checker import Checker\n"
    "checker = Checker(settings)",
    "load the phrasing model": "from tell_engine.instruments.phrasing.model import load_model\n"
    "load_model(checker.context.profile.folder)",
    "import the decoder, Beautiful Soup": "import bs4.dammit",
    "check one sentence": "from tell_engine.text import parse; checker.check(parse('It is short.'))",
    "import the pool of workers": "from concurrent.futures import ProcessPoolExecutor",
}


@click.command(help=__doc__)
@click.option("--runs", default=9)
def main(runs: int) -> None:
    script = "import time\n" + "".join(f"{code}\nprint(time.process_time())\n" for code in STEPS.values())
    with with_bytecode() as environment:
        rounds = [
            subprocess.check_output([sys.executable, "-c", script], env=environment) for _ in range(runs + 1)
        ]
    ends = [[0.0, *map(float, printed.split())] for printed in rounds[1:]]
    print(f"CPU time, median of {runs} runs")
    for step, name in enumerate(STEPS):
        print(f"  {name:<38} {1000 * median(times[step + 1] - times[step] for times in ends):4.0f} ms")
    print(f"  {'in all':<38} {1000 * median(times[-1] for times in ends):4.0f} ms")


if __name__ == "__main__":
    main()
