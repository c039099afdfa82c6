"""The pages and their files. Every address in them is relative, so a proxy may serve them under any prefix."""

import mimetypes
from functools import partial

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles

from ..assets import STATIC

PAGES = {"": "index.html"} | {name: f"{name}.html" for name in ("arena", "bandits", "lessons", "beat", "stump")}

# A proxy sends both /prefix and /prefix/ here as /, so only the browser can tell that the slash is missing.
# The script is inline because, until it has run, no relative address leads to this server.
ADD_MISSING_SLASH = 'if (!location.pathname.endsWith("/")) location.replace(location.href.replace(/[?#]|$/, "/$&"))'


def _page(path: str, _: Request) -> HTMLResponse:
    text = (STATIC / PAGES[path]).read_text(encoding="utf-8")
    return HTMLResponse(text if path else text.replace("<title>", f"<script>{ADD_MISSING_SLASH}</script><title>", 1))


def _drop_slash(path: str, request: Request) -> RedirectResponse:
    return RedirectResponse(f"../{path}?{request.url.query}".removesuffix("?"))


def add_pages(app: FastAPI) -> None:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, which stops modules.
    app.mount("/static", StaticFiles(directory=STATIC))
    for path in PAGES:
        app.add_route(f"/{path}", partial(_page, path))
        if path:
            app.add_route(f"/{path}/", partial(_drop_slash, path))
