"""The ASGI application: which address leads where."""

import mimetypes
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path

from fastapi import FastAPI, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ..errors import InputError, describe_problem
from ..formats.board_link import pack_board
from ..formats.board_text import parse_board
from ..formats.files import MAX_BYTES, decode
from ..formats.save import parse_save
from .api import arena, bandits
from .api.jobs import Jobs
from .guard import Guard
from .live.commands import OpenBoard, OpenSave
from .live.connection import LiveGame
from .live.messages import Error
from .spare import Punctuality, SpareThreads
from .warmup import Warmup

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the pages inside the package; a checkout keeps them at its top level.
STATIC = _PACKAGE / "static" if (_PACKAGE / "static").is_dir() else _PACKAGE.parent.parent / "static"
PAGES = {"": "index.html", "arena": "arena.html", "bandits": "bandits.html"}


async def _refuse(_: Request, error: Exception) -> Response:
    """Never repeats the input, which JSON may be unable to hold (NaN)."""
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        return JSONResponse({"error": describe_problem(problem["loc"][1:], problem["msg"])}, 422)
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, 422)


def _always(respond: Callable[[str], Response], target: str) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(_: Request) -> Response:
        return respond(target)

    return endpoint


async def _read_upload(request: Request) -> OpenSave | OpenBoard:
    """Turn a file's bytes into the command that opens it, or say what is wrong with them."""
    text = decode(await request.body())
    if text.lstrip().startswith("{"):
        return OpenSave(type="open_save", save=parse_save(text))
    return OpenBoard(type="open_board", board=pack_board(parse_board(text)))


def create_app(allowed_hosts: Iterable[str] = (), max_games: int = 256) -> FastAPI:
    app = FastAPI(title="Mixture of Bandits", openapi_url=None, redirect_slashes=False, max_body_size=MAX_BYTES)
    app.add_middleware(Guard, allowed_hosts=allowed_hosts)
    for kind in (InputError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    punctuality = Punctuality()
    warmup, turbo_threads, jobs = Warmup(), SpareThreads(punctuality), Jobs(punctuality)
    app.state.jobs = jobs
    games: set[LiveGame] = set()

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, which stops modules.
    app.mount("/static", StaticFiles(directory=STATIC))
    for path, file in PAGES.items():
        app.add_route(f"/{path}", _always(FileResponse, str(STATIC / file)))
        if path:
            app.add_route(f"/{path}/", _always(RedirectResponse, f"../{path}"))
    app.include_router(arena.router)
    app.include_router(bandits.router)
    app.post("/api/read-file")(_read_upload)

    @app.get("/healthz")
    async def health() -> dict[str, object]:
        busy = jobs.quick.taken + jobs.slow.taken
        return {"status": "ok", "compiled": warmup.finished, "games": len(games), "jobs": busy}

    @app.websocket("/ws")
    async def live(socket: WebSocket) -> None:
        await socket.accept()
        if len(games) >= max_games:
            full = Error(message=f"The server is full, with {max_games} games open.", code="full")
            await socket.send_text(full.model_dump_json())
            await socket.close(1013, "The server is full.")
            return
        games.add(game := LiveGame(socket, warmup, turbo_threads))
        try:
            await game.serve()
        finally:
            games.remove(game)

    return app
