"""The `mob` command. Each subcommand imports the engine only when it runs, so that help is instant."""

import os
import sys

import typer

from ..complaints import plainly
from ..errors import InputError
from .arena import arena, validate
from .bandits import bandits, slots
from .new import new
from .output import tolerate_any_encoding
from .run import run
from .serve import serve

app = typer.Typer(
    help="Mixture of Bandits: watch a reinforcement-learning agent think. With no command, serves the game.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (serve, run, new, arena, validate, bandits, slots):
    app.command()(command)


def execute(arguments: list[str]) -> int:
    """Run a command line and return its exit code."""
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]
    try:
        return int(app(arguments, prog_name="mob", standalone_mode=False) or 0)
    except (InputError, OSError) as error:
        message = str(error)
    except typer.TyperException as error:
        message = plainly(error.format_message())
    print("mob:", *message.split(), file=sys.stderr)
    return 2


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads would only slow the start.
    tolerate_any_encoding()
    sys.exit(execute(sys.argv[1:]))
