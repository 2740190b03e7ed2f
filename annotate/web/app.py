"""The routes: files that are the same for everyone, and calls that need the token of a personal link."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from annotate.errors import AccessError, AnnotateError, NotFoundError, StorageError
from annotate.project import Project
from annotate.render.page import STYLESHEET
from annotate.web import judging, leading
from annotate.web.calls import Calls
from annotate.web.guard import Addresses, Guard
from annotate.web.messages import Fields, Json

LARGEST_REQUEST = 256 * 1024
"""Bytes. The longest note and id, with every character escaped, take about half."""

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_log = logging.getLogger(__name__)


def application(project: Project, addresses: Addresses) -> ASGIApp:
    calls = Calls(project)
    routes = [
        *(_post(call.__name__, partial(calls.as_annotator, call)) for call in judging.CALLS),
        *(_post(call.__name__, partial(calls.as_lead, call)) for call in leading.CALLS),
        _post("briefing", calls.briefing),
        *(_file(file.name, file.read_bytes()) for file in (files("annotate.web") / "static").iterdir()),
        _file("report.css", STYLESHEET.encode()),
    ]
    app = Starlette(
        routes=routes,
        exception_handlers={AnnotateError: _refusal, ClientDisconnect: lambda *_: Response(status_code=400)},
        lifespan=calls.lifespan,
        max_body_size=LARGEST_REQUEST,
    )
    return Guard(app, addresses)


def _post(name: str, answer: Callable[[Fields], Awaitable[Json]]) -> Route:
    async def endpoint(request: Request) -> Response:
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        return JSONResponse(await answer(Fields(token, await request.body())))

    return Route(f"/api/{name}", endpoint, methods=["POST"])


def _file(name: str, content: bytes) -> Route:
    response = Response(content, media_type=_TYPES.get(name.rpartition(".")[2]))
    return Route("/" if name == "index.html" else f"/{name}", response, methods=["GET"])


async def _refusal(_: Request, error: Exception) -> Response:
    """Messages that name the database or the rest of the team stay on the server."""
    if isinstance(error, StorageError):
        _log.error("%s", error)
        return PlainTextResponse("The server cannot use its database.", 503)
    if isinstance(error, AccessError):
        return PlainTextResponse("This is not yours to judge. Ask the campaign's lead.", 403)
    return PlainTextResponse(str(error), 404 if isinstance(error, NotFoundError) else 400)
