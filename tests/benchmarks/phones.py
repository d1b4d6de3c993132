"""A tap on one phone, until the GM's window is repainted and five other phones have the new view.

Each character has a phone, whose own screen is worked out within that time.
"""

import asyncio
import json
import sqlite3
import statistics
import threading
import time
from contextlib import closing
from unittest.mock import patch

from tests.benchmarks.fixtures import application, fight
from tests.benchmarks.rolling import bare, settle, table_window

TAPS = 100


async def _hear(socket, kind):
    while (message := json.loads(await socket.receive_str()))["type"] != kind:
        pass
    return message


async def _echo(request):
    from aiohttp import web

    socket = web.WebSocketResponse()
    await socket.prepare(request)
    async for message in socket:
        await socket.send_str(message.data)
    return socket


class Phones:
    """Six phones and a bare echo server, on a thread of their own."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def wait(self, coroutine):
        """The window goes on with its events meanwhile."""
        from PySide6.QtCore import QEventLoop, QMetaObject, Qt

        events, done = QEventLoop(), asyncio.run_coroutine_threadsafe(coroutine, self._loop)
        done.add_done_callback(lambda _: QMetaObject.invokeMethod(events, "quit", Qt.ConnectionType.QueuedConnection))
        events.exec()
        return done.result()

    async def connect(self, address, party):
        from aiohttp import ClientSession, web
        from aiohttp.test_utils import TestServer

        echoing = web.Application()
        echoing.add_routes([web.get("/", _echo)])
        self._server, self._client = TestServer(echoing, host="127.0.0.1"), ClientSession()
        await self._server.start_server()
        self._echo = await self._client.ws_connect(self._server.make_url("/"))
        self._sockets = [await self._client.ws_connect(f"{address}/socket") for _ in range(6)]
        for number, socket in enumerate(self._sockets):
            await socket.send_json({"type": "hello", "device": f"{number:016}"})
        for socket, who in zip(self._sockets, party, strict=False):
            await socket.send_json({"type": "sit", "who": who})
        self._shown = await _hear(self._sockets[0], "screen")

    async def _press(self, number, **press):
        await self._sockets[0].send_json(
            {"type": "press", "id": number, "press": press, "starts": self._shown["starts"]}
        )
        while self._shown["answered"] != number:
            self._shown = await _hear(self._sockets[0], "screen")

    async def catch_up(self, number):
        await self._press(2 * number + 1, type="open", page="attack")
        for socket in self._sockets[1:]:
            await socket.send_str("ping")
            while await socket.receive_str() != "pong":
                pass

    async def tap(self, number):
        await self._press(2 * number + 2, type="push", place=0, terms=self._shown["terms"])
        assert not self._shown["screen"]["refusal"]
        for socket in self._sockets[1:]:
            await _hear(socket, "view")

    async def echo(self):
        await self._echo.send_str("tap")
        await self._echo.receive_str()

    async def close(self):
        await self._client.close()
        await self._server.close()


def _milliseconds(run):
    started = time.perf_counter()
    run()
    settle()
    return (time.perf_counter() - started) * 1000


def _pair(window, windows, phones, database, number):
    campaign = window.desk.campaign
    phones.wait(phones.catch_up(number))
    settle()
    tap = _milliseconds(lambda: phones.wait(phones.tap(number)))
    campaign.undo()
    settle()
    return tap, _milliseconds(lambda: phones.wait(phones.echo())) + bare(database, windows)


def measure(folder):
    from gmdesk.window.phones_window import PhonesWindow

    application()
    for game in ("cypher", "d4"):
        with (
            patch("gmdesk.window.networks.interfaces", list),
            patch("gmdesk.phones.limits.MESSAGES_A_SECOND", 1000),
            patch("rules.views.seat.HOLD_SECONDS", 0),
            table_window(fight(folder, game, 8, 101)) as (window, windows),
            closing(sqlite3.connect(folder / "bare.sqlite", isolation_level=None)) as database,
        ):
            database.executescript("PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS rows (text)")
            window.commands["phones"].trigger()
            dialog, phones = window.findChild(PhonesWindow), Phones()
            dialog.hide()
            phones.wait(phones.connect(dialog.hosting.address, list(window.player_gateway.party())))
            pairs = [_pair(window, windows, phones, database, number) for number in range(TAPS)]
            stopping = _milliseconds(dialog.turn_off)
            phones.wait(phones.close())
        tap, floor = map(statistics.median, zip(*pairs, strict=True))
        what = f"A phone's tap to the window and five other phones, median ({game})"
        yield what, f"{tap:.1f} ms ({tap / floor:.2f} ×)", f"{floor:.1f} ms", "1.5 ×", tap <= 1.5 * floor
        yield (
            f"Stopping the server with six phones connected ({game})",
            f"{stopping:.0f} ms",
            "",
            "1 s",
            stopping < 1000,
        )
