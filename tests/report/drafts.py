"""Additions to the test project, for what its three plain documents do not have."""

from dataclasses import replace

from cli.project import FILLER, OTTER, ZOO
from tell_engine.profile import WITHOUT_MODELS, Curve, load_profile
from tell_fit.saving import save_profile

PUFFIN = """\
  - id: puffin
    weight: 2
    habit: true
    phrases: [puffin]
    message: Puffins keep coming.
    rationale: Models cannot leave them alone.
    advice: Keep one puffin.
    examples: {fires: [One puffin.]}
"""


def add_habit(project):
    """puffins.md has 14 uses on lines 3, 5 and so on, and one finding. rare.md has too few for a finding."""
    project.write("zoo.yaml", ZOO + PUFFIN)
    project.write("puffins.md", FILLER + "".join(f"\nThen puffin number {n} landed.\n" for n in range(14)))
    project.write("rare.md", f"{FILLER}\nOne puffin met a second puffin.\n")


def add_passage(project):
    """mixed.md is long enough to be quiet as a whole, and its lines 7 and 8 stand out."""
    profile = load_profile(project.folder / "profile")
    # The two short paragraphs count for too little to join the passage.
    by_length = {WITHOUT_MODELS: {"pack.zoo": Curve([10, 40], [0.1, 1])}}
    bars = {WITHOUT_MODELS: Curve([10], [3])}
    save_profile(replace(profile, passage_bars=bars, paragraph_confidences=by_length))
    half, passage = FILLER.replace("\n", " ") * 80 + "\n", f"A walrus came by.\nI hope this helps! {FILLER}"
    project.write("mixed.md", "\n".join([OTTER, OTTER, half, passage, half]))
