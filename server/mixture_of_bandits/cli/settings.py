"""A flag for each row of the table of settings."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Option

from ..settings import SETTINGS, option_text

TimeoutOption = Annotated[float, Option(metavar="SECONDS", help="For any one call to a file of your own.")]


def with_setting_flags(command: Callable[..., None]) -> Callable[..., None]:
    """The command's keyword `settings` gets the flags that were given, as text."""

    @wraps(command)
    def flagged(**arguments: Any) -> None:
        given = {name: text for name in SETTINGS if (text := arguments.pop(name)) is not None}
        command(**arguments, settings=given)

    signature = inspect.signature(command)
    parameters = [parameter for parameter in signature.parameters.values() if parameter.name != "settings"]
    for name, setting in SETTINGS.items():
        meaning = f"{setting.meaning}. It takes {setting.range}; {option_text(setting.default)} by default."
        flag = Annotated[str | None, Option(metavar="VALUE", help=meaning, rich_help_panel="Settings")]
        parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag))
    flagged.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    flagged.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return flagged
