"""One phone's WebSocket. Only `tell` and `drop` may be called from another thread."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from gmdesk.phones import limits, messages
from gmdesk.phones.limits import Allowance
from gmdesk.phones.messages import Incoming


class Connection:
    def __init__(self, request: web.Request) -> None:
        self._request = request
        self._loop = asyncio.get_running_loop()
        # aiohttp refuses a message of exactly its limit.
        self._socket = web.WebSocketResponse(max_msg_size=limits.MESSAGE_BYTES + 1, compress=False, timeout=1)
        self._unsent: dict[str, str] = {}
        self._has_unsent = asyncio.Event()

    def tell(self, topic: str, message: str) -> None:
        self._soon(lambda: self._queue(topic, message))

    def drop(self) -> None:
        self._soon(self._abort)

    def _soon(self, job: Callable[[], None]) -> None:
        # The server may have stopped since the campaign's thread last heard from it.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(job)

    def _queue(self, topic: str, message: str) -> None:
        self._unsent.pop(topic, None)
        self._unsent[topic] = message
        self._has_unsent.set()

    def _abort(self) -> None:
        if self._request.transport:
            self._request.transport.abort()

    async def run(self, deliver: Callable[[Incoming], None]) -> web.WebSocketResponse:
        await self._socket.prepare(self._request)
        writer = asyncio.create_task(self._write())
        try:
            await self._read(deliver)
        except (TimeoutError, ConnectionError):
            self._abort()
        finally:
            writer.cancel()
        return self._socket

    async def _read(self, deliver: Callable[[Incoming], None]) -> None:
        allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
        while True:
            frame = await self._socket.receive(timeout=limits.SILENT_SECONDS)
            if frame.type is not WSMsgType.TEXT:
                return
            if not allowance.take():
                await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Too many messages.")
                return
            if frame.data == messages.PING:
                # From this thread, so that its timing tells nothing of what the GM is doing (T16).
                self._queue(messages.PONG, messages.PONG)
                continue
            try:
                deliver(messages.decode(frame.data))
            except (msgspec.DecodeError, RecursionError):
                await self._socket.close(code=WSCloseCode.UNSUPPORTED_DATA, message=b"That is no player's message.")
                return

    async def _write(self) -> None:
        """Each phone has its own writer, so a slow one holds up nobody and skips to the latest view."""
        try:
            while True:
                await self._has_unsent.wait()
                self._has_unsent.clear()
                while self._unsent:
                    message = self._unsent.pop(next(iter(self._unsent)))
                    async with asyncio.timeout(2 * limits.SILENT_SECONDS):
                        await self._socket.send_str(message)
        except (TimeoutError, ConnectionError):
            self._abort()
