from collections.abc import AsyncIterator

import pytest
import pytest_asyncio

from lsp.harness import Editor, furnish, running


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def editor(tmp_path_factory: pytest.TempPathFactory) -> AsyncIterator[Editor]:
    """One server for a module's tests, without models, in a workspace that has the house pack."""
    async with running(furnish(tmp_path_factory.mktemp("workspace"))) as started:
        yield started
