"""What fitting one instrument gives."""

from dataclasses import dataclass, field

from tell_engine.profile import FeatureFit, RuleFit, Scale
from tell_fit.samples import Numbers


@dataclass
class Part:
    """Entries for the profile, and each sample's LLR from a fit that never saw its source."""

    llrs: dict[str, Numbers] = field(default_factory=dict)
    groups: dict[str, str] = field(default_factory=dict)
    scales: dict[str, Scale] = field(default_factory=dict)
    features: dict[str, FeatureFit] = field(default_factory=dict)
    rules: dict[str, RuleFit] = field(default_factory=dict)

    def __or__(self, other: "Part") -> "Part":
        return Part(**{name: table | vars(other)[name] for name, table in vars(self).items()})
