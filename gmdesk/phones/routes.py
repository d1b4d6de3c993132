"""All that is served: the page's own files, the pictures on show, and the WebSocket."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from aiohttp import web

from gmdesk.bundled import resource
from gmdesk.phones import limits
from gmdesk.phones.connection import Connection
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
        self._phones = 0

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._page),
            web.get("/page/{name}", self._own_file),
            web.post("/code/{code}", self._code),
            web.get("/{token}", self._page),
            web.get("/{token}/ready", self._ready),
            web.get("/{token}/socket", self._socket),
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
        if self._phones >= limits.PHONES:
            raise web.HTTPServiceUnavailable(text=f"The table is full: it takes {limits.PHONES} phones.")

    async def _ready(self, request: web.Request) -> web.Response:
        """A browser does not tell a page why a WebSocket was refused, so the page asks here first."""
        self._admit(request)
        return web.Response(text="ready")

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        self._admit(request)
        connection, token = Connection(request), request.match_info["token"]

        def receive(message: Incoming) -> None:
            # The GM may have made a new code since this connection was let in.
            if self._guards.accepts(token):
                self._dispatcher.receive(connection, message)
            else:
                connection.drop()

        self._phones += 1
        try:
            return await connection.run(lambda message: self._post(partial(receive, message)))
        finally:
            self._phones -= 1
            self._post(partial(self._dispatcher.disconnected, connection))

    async def _picture(self, request: web.Request) -> web.Response:
        self._guards.check_token(request)
        found: Future[bytes] = Future()

        def read() -> None:
            if found.set_running_or_notify_cancel():
                picture = b""
                try:
                    picture = self._dispatcher.picture(request.match_info["key"])
                finally:
                    found.set_result(picture)

        self._post(read)
        picture = await asyncio.wrap_future(found)
        if not picture:
            raise web.HTTPNotFound
        # A key is a digest of its picture, so the phone need not fetch it twice.
        headers = {"Cache-Control": "private, max-age=86400"}
        content_type = "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"
        return web.Response(body=picture, content_type=content_type, headers=headers)
