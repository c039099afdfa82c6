"""Running the application under uvicorn."""

import contextlib
import errno
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

import uvicorn
from fastapi import FastAPI

from ..errors import InputError
from ..formats.files import MAX_BYTES
from .app import create_app
from .compression import CompressingProtocol
from .served import AgentOptions


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is already in use; choose another with --port.") from None
        raise InputError(f"Cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit this. Without it, small frames wait up to 40 ms for each other.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        ws=cast(Any, partial(CompressingProtocol, app.state.punctuality)),
        ws_max_size=MAX_BYTES,
        ws_ping_interval=10,  # Keeps a paused game's connection open through proxies' idle timeouts.
        ws_ping_timeout=60,
        timeout_graceful_shutdown=2,  # Else a client that has stopped reading holds Ctrl-C up.
        log_level="warning",
    )
    return uvicorn.Server(config)


def run_server(
    host: str,
    port: int,
    *,
    allowed_hosts: Sequence[str],
    framing_sites: Sequence[str],
    max_games: int,
    open_browser: bool,
    url_file: Path | None,
    agents: AgentOptions,
) -> None:
    listener = listen(host, port)
    everywhere = host in ("0.0.0.0", "::")
    name = "localhost" if everywhere else f"[{host}]" if ":" in host else host
    url = f"http://{name}:{listener.getsockname()[1]}/"
    sys.setswitchinterval(0.001)  # The compiler's thread then yields to the event loop five times as readily.
    server = server_for(create_app([name, *allowed_hosts], max_games, framing_sites, agents))
    if url_file:
        url_file.write_text(url, encoding="utf-8")
    reach = " and on this computer's network addresses" if everywhere else ""
    print(f"Mixture of Bandits is at {url}{reach}. Ctrl-C stops it.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run([listener])
    sys.stderr.flush()
    os._exit(0)  # A thread that is compiling cannot be stopped, and the server holds nothing to save.
