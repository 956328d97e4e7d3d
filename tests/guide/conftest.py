from contextlib import ExitStack

import pytest

from tests.guide import machines


@pytest.fixture
def boot(request, tmp_path):
    """Boots a clean machine. Each release's image is made once, and kept in pytest's cache."""
    if reason := machines.obstacle():
        pytest.skip(reason)

    def boot(name, release):
        tarball = machines.image(release, request.config.cache.mkdir("debian"))
        return running.enter_context(machines.Machine(tarball, tmp_path / name))

    with ExitStack() as running:
        yield boot
