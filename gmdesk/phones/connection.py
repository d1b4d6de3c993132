"""One phone's connection: a WebSocket, or plain requests. Only `tell` and `drop` may be called from another thread."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from gmdesk.phones import limits, messages
from gmdesk.phones.limits import Allowance
from gmdesk.phones.messages import Incoming

TOO_MANY, UNREADABLE = "Too many messages.", "That is no player's message."


def decoded(text: str | bytes) -> Incoming | None:
    try:
        return messages.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None


class Connection:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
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
        raise NotImplementedError


class Socket(Connection):
    def __init__(self, request: web.Request) -> None:
        super().__init__()
        self._request = request
        # aiohttp refuses a message of exactly its limit.
        self._socket = web.WebSocketResponse(max_msg_size=limits.MESSAGE_BYTES + 1, compress=False, timeout=1)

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
        while True:
            frame = await self._socket.receive(timeout=limits.SILENT_SECONDS)
            if frame.type is not WSMsgType.TEXT:
                return
            if not self._allowance.take():
                await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, message=TOO_MANY.encode())
                return
            if frame.data == messages.PING:
                # From this thread, so that its timing tells nothing of what the GM is doing (T16).
                self._queue(messages.PONG, messages.PONG)
            elif (message := decoded(frame.data)) is not None:
                deliver(message)
            else:
                await self._socket.close(code=WSCloseCode.UNSUPPORTED_DATA, message=UNREADABLE.encode())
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


class Polled(Connection):
    """For a phone that refuses WebSockets. It posts its messages, and keeps asking for ours."""

    def __init__(self, ended: Callable[["Polled"], None]) -> None:
        super().__init__()
        self._ended = ended
        self._silence: asyncio.TimerHandle | None = self._loop.call_later(limits.SILENT_SECONDS, self._abort)

    def _abort(self) -> None:
        if self._silence:
            self._silence.cancel()
            self._silence = None
            self._unsent.clear()
            self._ended(self)

    def said(self, body: bytes) -> Incoming:
        if not self._allowance.take():
            self._abort()
            raise web.HTTPTooManyRequests(text=TOO_MANY)
        if (message := decoded(body)) is None:
            self._abort()
            raise web.HTTPBadRequest(text=UNREADABLE)
        return message

    async def collect(self) -> str:
        """A JSON list of the waiting messages. An empty one, after a while, tells the phone that it is still heard."""
        if self._silence:
            self._silence.cancel()
            self._silence = self._loop.call_later(limits.SILENT_SECONDS, self._abort)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_unsent.wait(), limits.POLL_SECONDS)
        self._has_unsent.clear()
        unsent, self._unsent = self._unsent, {}
        return f"[{','.join(unsent.values())}]"
