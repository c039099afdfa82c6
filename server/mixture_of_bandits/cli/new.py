"""`mob new`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..errors import InputError, one_of

_AGENTS = Path(__file__).parent.parent / "agents"


def new(
    file: Annotated[Path, Argument(help="Where to write it, such as my_agent.py.")],
    like: Annotated[str | None, Option(metavar="NAME", help="Start from a textbook learner, such as sarsa.")] = None,
) -> None:
    """Write an agent of your own to start from. It never overwrites a file."""
    file = file if file.suffix == ".py" else file.with_name(f"{file.name}.py")
    learners = {path.stem: path for path in sorted(_AGENTS.glob("textbook/[a-z]*.py"))}
    model = _AGENTS / "starter.py.txt" if like is None else learners[one_of("learner", like, learners)]
    code = model.read_text(encoding="utf-8").replace("{file}", " ".join(file.name.split()))
    try:
        with file.open("x", encoding="utf-8") as written:
            written.write(code)
    except FileExistsError:
        raise InputError(f"{file} exists already; choose another name.") from None
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None
    word = f'"{file}"' if re.search(r"[^\w./\\:-]", str(file)) else file  # Every shell takes double quotes.
    print(f"Wrote {file}. Watch it play: mob serve --agent {word} --open")
