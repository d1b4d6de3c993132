"""The listening socket and its thread."""

import asyncio
import logging
import socket
import threading

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from gmdesk.phones import limits
from gmdesk.phones.guards import Guards
from gmdesk.phones.routes import Routes


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A phone that tries HTTPS first, or goes out of range, is not worth a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Server:
    def __init__(self, listening: socket.socket, routes: Routes, guards: Guards) -> None:
        self._listening, self._routes, self._guards = listening, routes, guards
        # Windows' default loop closes the listening socket after one failed accept.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._yet_to_ask: set[web.RequestHandler] = set()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    def _application(self) -> web.Application:
        @web.middleware
        async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
            self._yet_to_ask.discard(request.protocol)
            self._guards.check(request)
            return await handler(request)

        async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
            for name, value in self._guards.headers().items():
                response.headers.setdefault(name, value)

        application = web.Application(middlewares=[guarded], client_max_size=limits.MESSAGE_BYTES)
        application.on_response_prepare.append(add_headers)
        application.add_routes(self._routes.table())
        return application

    async def _serve(self) -> None:
        logger = logging.getLogger(__name__)
        logger.addFilter(_is_our_fault)
        runner = web.AppRunner(
            self._application(),
            access_log=None,
            logger=logger,
            keepalive_timeout=limits.SILENT_SECONDS,
            shutdown_timeout=0.1,
        )
        await runner.setup()
        handlers = runner.server
        assert handlers
        listener = await self._loop.create_server(lambda: self._accept(handlers), sock=self._listening)
        await self._stopping.wait()
        listener.close()
        # A polite goodbye would wait for every sleeping phone.
        for handler in handlers.connections:
            if handler.transport:
                handler.transport.abort()
        await runner.cleanup()

    def _accept(self, handlers: web.Server) -> asyncio.BaseProtocol:
        if len(handlers.connections) >= limits.CONNECTIONS:
            return _TurnedAway()
        handler = handlers()
        self._yet_to_ask.add(handler)
        self._loop.call_later(limits.SILENT_SECONDS, self._close_if_silent, handler)
        return handler

    def _close_if_silent(self, handler: web.RequestHandler) -> None:
        if handler in self._yet_to_ask:
            self._yet_to_ask.remove(handler)
            handler.force_close()
