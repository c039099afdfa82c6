import json
import os

import pytest
from hypothesis import settings

from tests.servers import Server

# Set before numba is imported, here or in a server: under test, an index past the end of an array raises.
os.environ["NUMBA_BOUNDSCHECK"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for most tests. Whatever they send it, it must log no traceback."""
    log = tmp_path_factory.mktemp("server") / "stderr"
    with log.open("w") as stderr, Server("--allow-host", "class.example", stderr=stderr) as running:
        yield running.compiled()
    assert "Traceback" not in log.read_text()


@pytest.fixture
def own_server(server):
    """A server that a test may kill. It starts after the shared one, so its kernels are already compiled."""
    with Server() as running:
        yield running.compiled()


@pytest.fixture
def mob(capsys):
    """Run a command line in this process."""
    from mixture_of_bandits.cli import execute

    class Command:
        def __call__(self, *arguments):
            code = execute([str(argument) for argument in arguments])
            return code, *capsys.readouterr()

        def rows(self, *arguments):
            code, output, errors = self(*arguments, "--format", "json")
            assert code == 0, errors
            return json.loads(output)

    return Command()
