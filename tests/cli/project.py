"""A writer's project, with a pack and weights of its own so that no test depends on a fit."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from click.testing import Result

from tell_engine.instruments.rules.packs import SHIPPED
from tell_engine.profile import Profile, RuleFit
from tell_fit.saving import save_profile

FITTED = date(2024, 1, 1)
HOPE = "chatbot.hope-this-helps"

ZOO = """\
format: 1
name: zoo
version: "1"
description: Animals.
group: animals
measured: 2024-01-01
half_life_months: 12
rules:
  - id: otter
    weight: 2
    phrases: [sea otter]
    message: An otter — again.
    rationale: Models are fond of otters.
    advice: Try a seal.
    replace: {sea otter: grey seal}
    examples: {fires: [A sea otter swam.], silent: [An otter swam.]}
  - id: walrus
    weight: 4
    phrases: [walrus]
    message: A walrus.
    rationale: Models are fonder still of these.
    advice: Leave it out.
    examples: {fires: [One walrus.]}
"""

FILLER = (
    "We left the harbour at six and had the wind behind us as far as the point. After that it was a matter "
    "of waiting for the tide, so we made tea and I read the chart again. There is a rock that the pilot book "
    "puts in the wrong place, and we have both been on it before.\n"
)
"""Long enough to be weighed."""

OTTER = "A sea otter swam by.\n"


@dataclass(frozen=True)
class Project:
    folder: Path
    tell: Callable[..., Result]

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def configure(self, top: str = "", rules: str = "", today: date | None = FITTED) -> None:
        """Of the shipped packs only `chatbot` is on."""
        off = "".join(f'{p.stem} = "off"\n' for p in SHIPPED.glob("*.yaml") if p.stem != "chatbot")
        usual = 'profile = "profile"\npacks = ["zoo.yaml"]\n' + f"today = {today}\n" * bool(today)
        self.write("tell.toml", f"{usual}{top}\n[rules]\n{off}{rules}\n")

    def furnish(self) -> None:
        self.write("zoo.yaml", ZOO)
        fits = {HOPE: RuleFit(4.0, 0.001, 0.25, 0.0), "chatbot.great-question": RuleFit(2.0, 0.01, 0.1, 0.0)}
        save_profile(Profile(self.folder / "profile", FITTED, rules=fits))
        self.configure()

    def check(self, *arguments: object, **options: object) -> Result:
        return self.tell("check", "--no-models", *arguments, **options)

    def documents(self, *arguments: object, **options: object) -> list[dict]:
        return json.loads(self.check("--format", "json", *arguments, **options).stdout)["documents"]

    def found(self, *arguments: object, **options: object) -> list[str]:
        """Each finding as `path:line:column rule`."""
        return [
            f"{document['path']}:{finding['line']}:{finding['column']} {finding['rule']}"
            for document in self.documents(*arguments, **options)
            for finding in document["findings"]
        ]

    def git(self, *arguments: str) -> None:
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
        subprocess.run(["git", *identity, *arguments], cwd=self.folder, check=True, capture_output=True)

    def commit(self) -> None:
        self.git("add", ".")
        self.git("commit", "-m", "Save")
