"""All that is served: the page's own files, the pictures and pages on show, and the phones' connections."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from aiohttp import web

from gmdesk.bundled import resource
from gmdesk.phones import limits
from gmdesk.phones.connection import Connection, Polled, Socket
from gmdesk.phones.dispatcher import Dispatcher
from gmdesk.phones.guards import Guards
from gmdesk.phones.messages import Incoming

Post = Callable[[Callable[[], None]], None]
"""Has a job done on the campaign's thread, in order, and returns at once."""
# Not `mimetypes`, which on Windows reads a registry that often calls a script plain text.
CONTENT_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Routes:
    def __init__(self, dispatcher: Dispatcher, guards: Guards, post: Post) -> None:
        self._dispatcher, self._guards, self._post = dispatcher, guards, post
        files = [*resource("phone").iterdir(), resource("icons", "gmdesk.svg")]
        self._files = {
            path.name: (path.read_bytes(), CONTENT_TYPES[path.suffix]) for path in files if path.suffix in CONTENT_TYPES
        }
        self._sockets = 0
        self._polled: dict[tuple[str, str], Polled] = {}
        """By the token, and the name that the phone made up for its line."""

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._page),
            web.get("/page/{name}", self._own_file),
            web.post("/code/{code}", self._code),
            web.get("/{token}", self._page),
            web.get("/{token}/ready", self._ready),
            web.get("/{token}/socket", self._socket),
            web.put("/{token}/lines/{line}", self._open_line),
            web.post("/{token}/lines/{line}", self._say),
            web.get("/{token}/lines/{line}", self._collect),
            web.get("/{token}/handout", self._handout),
            web.get("/{token}/pictures/{key}", self._picture),
        ]

    def _file(self, name: str, status: int = 200) -> web.Response:
        if name not in self._files:
            raise web.HTTPNotFound
        body, content_type = self._files[name]
        return web.Response(body=body, status=status, content_type=content_type, charset="utf-8")

    async def _own_file(self, request: web.Request) -> web.Response:
        return self._file(request.match_info["name"])

    async def _page(self, request: web.Request) -> web.Response:
        """It holds nothing of the campaign. Without the right token it asks for the short code."""
        token = request.match_info.get("token")
        return self._file("index.html", 200 if token is None or self._guards.accepts(token) else 403)

    async def _code(self, request: web.Request) -> web.Response:
        return web.Response(text=self._guards.token_for_code(request))

    def _admit(self, request: web.Request) -> None:
        self._guards.check_token(request)
        if self._sockets + len(self._polled) >= limits.PHONES:
            raise web.HTTPServiceUnavailable(text=f"The table is full: it takes {limits.PHONES} phones.")

    async def _ready(self, request: web.Request) -> web.Response:
        """A browser does not tell a page why a WebSocket was refused, so the page asks here first."""
        self._admit(request)
        return web.Response(text="ready")

    def _deliver(self, connection: Connection, token: str, message: Incoming) -> None:
        def receive() -> None:
            # The GM may have made a new code since this connection was let in.
            if self._guards.accepts(token):
                self._dispatcher.receive(connection, message)
            else:
                connection.drop()

        self._post(receive)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        self._admit(request)
        socket = Socket(request)
        self._sockets += 1
        try:
            return await socket.run(partial(self._deliver, socket, request.match_info["token"]))
        finally:
            self._sockets -= 1
            self._post(partial(self._dispatcher.disconnected, socket))

    async def _open_line(self, request: web.Request) -> web.Response:
        self._admit(request)
        key = request.match_info["token"], request.match_info["line"]
        if key in self._polled:
            raise web.HTTPConflict(text="That line is open already.")

        def ended(line: Polled) -> None:
            del self._polled[key]
            self._post(partial(self._dispatcher.disconnected, line))

        self._polled[key] = Polled(ended)
        return await self._say(request)

    def _line(self, request: web.Request) -> Polled:
        self._guards.check_token(request)
        if line := self._polled.get((request.match_info["token"], request.match_info["line"])):
            return line
        raise web.HTTPGone(text="That line is closed.")

    async def _say(self, request: web.Request) -> web.Response:
        self._line(request)
        body = await request.read()
        # It may have closed while the body came.
        line = self._line(request)
        self._deliver(line, request.match_info["token"], line.said(body))
        return web.Response(status=204)

    async def _collect(self, request: web.Request) -> web.Response:
        return web.Response(text=await self._line(request).collect(), content_type="application/json")

    async def _fetched(self, request: web.Request, read: Callable[[str], bytes]) -> bytes:
        """`read` runs on the campaign's thread. It is given the device, as some things are for one seat alone."""
        self._guards.check_token(request)
        found: Future[bytes] = Future()

        def job() -> None:
            if found.set_running_or_notify_cancel():
                body = b""
                try:
                    body = read(request.query.get("device", ""))
                finally:
                    found.set_result(body)

        self._post(job)
        if body := await asyncio.wrap_future(found):
            return body
        raise web.HTTPNotFound

    async def _handout(self, request: web.Request) -> web.Response:
        page = await self._fetched(request, partial(self._dispatcher.page, request.query.get("name", "")))
        response = web.Response(body=page, content_type="application/json")
        response.enable_compression()
        return response

    async def _picture(self, request: web.Request) -> web.Response:
        picture = await self._fetched(request, partial(self._dispatcher.picture, request.match_info["key"]))
        # A key is a digest of its picture, so the phone need not fetch it twice.
        headers = {"Cache-Control": "private, max-age=86400"}
        content_type = "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"
        return web.Response(body=picture, content_type=content_type, headers=headers)
