"""The routes: files that are the same for everyone, and calls that need the token of a personal link."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from importlib.resources import files

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from annotate.errors import AccessError, AnnotateError, NotFoundError, StorageError
from annotate.project import Project
from annotate.render.page import STYLESHEET
from annotate.results.desk import Pass
from annotate.web import judging, leading
from annotate.web.guard import Addresses, Guard
from annotate.web.messages import Fields, Json, briefing_json
from annotate.web.workers import Planner, Worker
from annotate.workflow.desk import Desk

LARGEST_REQUEST = 256 * 1024
"""Bytes. The longest note and id, with every character escaped, take about half."""

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_log = logging.getLogger(__name__)


def application(project: Project, addresses: Addresses) -> ASGIApp:
    calls = _Calls(project)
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


def _post(name: str, answer: Callable[[str, Fields], Awaitable[Json]]) -> Route:
    async def endpoint(request: Request) -> Response:
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        return JSONResponse(await answer(token, Fields(await request.body())))

    return Route(f"/api/{name}", endpoint, methods=["POST"])


def _file(name: str, content: bytes) -> Route:
    response = Response(content, media_type=_TYPES.get(name.rpartition(".")[2]))
    return Route("/" if name == "index.html" else f"/{name}", response, methods=["GET"])


class _Calls:
    """Checks a call's token, and runs it where it keeps nobody else waiting."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._threads = ThreadPoolExecutor(1)
        self._for_leads, self._for_rounds = Worker(project), Worker(project)
        self._planner = Planner(self._for_rounds)

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        yield
        self._for_leads.stop()
        self._for_rounds.stop()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def briefing(self, token: str, asked: Fields) -> Json:
        def work() -> Json:
            who = self._holder(token)
            return {"lead": who.lead} | briefing_json(self._desk(who).briefing(), asked)

        return await asyncio.wrap_future(self._threads.submit(work))

    async def as_annotator(
        self, call: Callable[[Desk, Fields], judging.Answer], token: str, asked: Fields
    ) -> Json:
        def work() -> tuple[Pass, judging.Answer]:
            who = self._holder(token)
            if who.lead:
                raise HTTPException(403, "A lead's link does not judge. Use an annotator's link.")
            return who, call(self._desk(who), asked)

        who, answer = await asyncio.wrap_future(self._threads.submit(work))
        if answer.round_is_due:
            self._planner.wake(who.campaign)
        return answer.content

    async def as_lead(self, call: Callable[[Project, Pass, Fields], Json], token: str, asked: Fields) -> Json:
        who = await asyncio.wrap_future(self._threads.submit(self._holder, token))
        if not who.lead:
            raise HTTPException(403, "Only a lead's link may ask for this.")
        content: Json = await self._for_leads.run(call, who, asked)
        return content

    def _holder(self, token: str) -> Pass:
        try:
            return self._project.holder(token)
        except AccessError as error:
            raise HTTPException(401, str(error), {"WWW-Authenticate": "Bearer"}) from None

    def _desk(self, who: Pass) -> Desk:
        return self._project.desk(who.campaign, who.annotator)


async def _refusal(_: Request, error: Exception) -> Response:
    """Messages that name the database or the rest of the team stay on the server."""
    if isinstance(error, StorageError):
        _log.error("%s", error)
        return PlainTextResponse("The server cannot use its database.", 503)
    if isinstance(error, AccessError):
        return PlainTextResponse("This is not yours to judge. Ask the campaign's lead.", 403)
    return PlainTextResponse(str(error), 404 if isinstance(error, NotFoundError) else 400)
