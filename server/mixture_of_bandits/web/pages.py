"""The pages and their files. Every address in them is relative, so a proxy may serve them under any prefix."""

import mimetypes
from functools import partial

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles

from ..arena import defaults as arena
from ..assets import STATIC, render
from ..bandits import defaults as bandits
from ..bandits.inputs import MAX_MACHINES
from ..world.worlds import WORLDS
from .api.slots import PULLS_OF_EACH, THOMPSON_PLAYS
from .live.transport import TRAINING_EPISODES

# A proxy sends both /prefix and /prefix/ here as /, so only the browser can tell that the slash is missing.
# The script is inline because, until it has run, no relative address leads to this server.
ADD_MISSING_SLASH = 'if (!location.pathname.endsWith("/")) location.replace(location.href.replace(/[?#]|$/, "/$&"))'

# By its path, what each page's template is told.
PAGES: dict[str, dict[str, object]] = {
    "": {"add_missing_slash": ADD_MISSING_SLASH, "worlds": WORLDS, "training_episodes": TRAINING_EPISODES},
    "arena": {"arena": arena.DEFAULTS},
    "bandits": {
        "lab": bandits.DEFAULTS,
        "max_machines": MAX_MACHINES,
        "pulls_of_each": PULLS_OF_EACH,
        "thompson_plays": THOMPSON_PLAYS,
    },
    "lessons": {},
    "beat": {},
    "stump": {},
}


def _page(path: str, request: Request) -> HTMLResponse:
    compiling = not request.app.state.warmup.finished
    return HTMLResponse(render(f"{path or 'index'}.html", path=path, compiling=compiling, **PAGES[path]))


def _drop_slash(path: str, request: Request) -> RedirectResponse:
    return RedirectResponse(f"../{path}?{request.url.query}".removesuffix("?"))


def add_pages(app: FastAPI) -> None:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, which stops modules.
    app.mount("/static", StaticFiles(directory=STATIC))
    for path in PAGES:
        app.add_route(f"/{path}", partial(_page, path))
        if path:
            app.add_route(f"/{path}/", partial(_drop_slash, path))
