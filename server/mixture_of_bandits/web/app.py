"""The ASGI application: which address leads where."""

import asyncio
import ctypes
import platform
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from ..complaints import field_name, plainly
from ..errors import InputError
from ..formats.board_link import pack_board
from ..formats.board_text import parse_board
from ..formats.files import MAX_BYTES, decode
from ..formats.save import parse_save
from ..settings import DEFAULT_MAX_GAMES
from .api import arena, bandits, lessons, slots
from .api.jobs import Jobs
from .challenges import beat, stump
from .guard import Guard, content_policy
from .live.address import ROSTER
from .live.commands import OpenBoard, OpenSave
from .live.connection import LiveGame
from .live.messages import Error, json_of
from .live.metronome import Metronome
from .pages import add_pages
from .served import AgentOptions, ServedAgents
from .spare import Punctuality, SpareThreads
from .warmup import Warmup


async def _refuse(_: Request, error: Exception) -> Response:
    """Never repeats the input, which JSON may be unable to hold (NaN)."""
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        name = field_name(part for part in problem["loc"][1:] if isinstance(part, str)).replace("_", " ")
        subject = f"The value of “{name}”" if name else "The request's body"
        return JSONResponse({"error": plainly(problem["msg"][:400], subject)}, 422)
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, 422)


async def _read_upload(request: Request) -> OpenSave | OpenBoard:
    """Turn a file's bytes into the command that opens it, or say what is wrong with them."""
    text = decode(await request.body())
    if text.lstrip().startswith("{"):
        return OpenSave(type="open_save", save=parse_save(text))
    return OpenBoard(type="open_board", board=pack_board(parse_board(text)))


@cache  # Elsewhere, finding out means reading through the interpreter's file.
def _has_glibc() -> bool:
    return platform.libc_ver()[0] == "glibc"


def _return_freed_memory() -> None:
    """glibc keeps what is freed amid its heap, which after a full hall is hundreds of megabytes."""
    if _has_glibc():
        ctypes.CDLL(None).malloc_trim(0)


def create_app(
    allowed_hosts: Iterable[str] = (),
    max_games: int = DEFAULT_MAX_GAMES,
    framing_sites: Iterable[str] = (),
    agents: AgentOptions | None = None,
) -> FastAPI:
    served = ServedAgents(ROSTER, agents or AgentOptions())

    @asynccontextmanager
    async def watching(_: FastAPI) -> AsyncIterator[None]:
        watch = asyncio.create_task(served.watch())
        yield
        watch.cancel()

    app = FastAPI(
        lifespan=watching, title="Mixture of Bandits", openapi_url=None, redirect_slashes=False, max_body_size=MAX_BYTES
    )
    app.add_middleware(Guard, allowed_hosts=allowed_hosts, policy=content_policy(framing_sites))
    for kind in (InputError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    warmup, threads, metronome = Warmup().start(), SpareThreads(Punctuality()), Metronome()
    app.state.jobs = jobs = Jobs(threads)
    app.state.served, app.state.punctuality, app.state.warmup = served, threads.punctuality, warmup
    games: set[LiveGame] = set()

    add_pages(app)
    app.include_router(arena.router)
    app.include_router(bandits.router)
    app.include_router(slots.router)
    app.include_router(beat.router)
    app.include_router(stump.router)
    app.include_router(lessons.router)
    app.post("/api/read-file")(_read_upload)

    @app.get("/healthz")
    async def health() -> Response:
        state = {"status": "ok", "compiled": warmup.finished, "games": len(games), "jobs": len(jobs)}
        if warmup.failure:
            return JSONResponse(state | {"status": "failed", "error": warmup.failure}, 503)
        return JSONResponse(state)

    @app.websocket("/ws")
    async def live(socket: WebSocket) -> None:
        await socket.accept()
        if len(games) >= max_games:
            full = Error(message=f"The server is full, with {max_games} games open.", code="full")
            await socket.send_text(json_of(full))
            await socket.close(1013, "The server is full.")
            return
        games.add(game := LiveGame(socket, served, warmup, threads, metronome))
        try:
            await game.serve()
        finally:
            games.remove(game)
            if not games:
                _return_freed_memory()

    return app
