"""`mob serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..settings import DEFAULT_AGENT_PROCESSES, DEFAULT_MAX_GAMES, DEFAULT_TIMEOUT
from .settings import TimeoutOption


def serve(
    agent: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Your own agent, or a folder of them; repeatable.")
    ] = None,
    host: Annotated[str, Option(help="The address to listen on; 0.0.0.0 opens it to your network.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 5175,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A host name that people may use; repeatable.")
    ] = None,
    allow_frame: Annotated[
        list[str] | None, Option(metavar="SITE", help="A site that may show the pages in a frame; repeatable.")
    ] = None,
    open_browser: Annotated[bool, Option("--open", help="Open the game in a browser.")] = False,
    max_games: Annotated[int, Option(min=1, help="How many games may be open at once.")] = DEFAULT_MAX_GAMES,
    max_agents: Annotated[
        int, Option(min=1, help="How many tabs may run an agent file at once.")
    ] = DEFAULT_AGENT_PROCESSES,
    timeout: TimeoutOption = DEFAULT_TIMEOUT,
    url_file: Annotated[Path | None, Option(metavar="FILE", help="Write the address here, for scripts.")] = None,
) -> None:
    """Serve the game, the arena and the bandit lab."""
    from ..web.served import AgentOptions
    from ..web.server import run_server

    run_server(
        host,
        port,
        allowed_hosts=allow_host or [],
        framing_sites=allow_frame or [],
        max_games=max_games,
        open_browser=open_browser,
        url_file=url_file,
        agents=AgentOptions(agent or [], timeout, max_agents),
    )
