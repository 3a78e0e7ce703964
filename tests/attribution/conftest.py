from pathlib import Path

import pytest

from attribution.made_up import corpus, quietly
from tell_fit.attribution import fit_attribution


@pytest.fixture(scope="session")
def fitted(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A profile folder with attribution weights for the made-up corpus."""
    folder = tmp_path_factory.mktemp("profile")
    fit_attribution(corpus(), folder, quietly)
    return folder
