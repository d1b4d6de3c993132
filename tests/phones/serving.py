"""A served campaign on a thread of its own, and a phone without a browser."""

import asyncio
import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import aiohttp

from gmdesk.games.registry import open_campaign
from gmdesk.model.player_gateway import PlayerGateway
from gmdesk.phones.hosting import Hosting

LOOPBACK = "127.0.0.1"
PATIENCE = 20


def until(reached):
    deadline = time.monotonic() + PATIENCE
    while not reached():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Served:
    """SQLite refuses any thread but the one that opened the file, so a slip in the server fails the test."""

    def __init__(self, path, name=""):
        self.path, self._name = path, name
        self._thread, self._jobs = ThreadPoolExecutor(1), []
        self._held = None
        self.start(port=0)

    def call(self, function, *arguments):
        return self._thread.submit(function, *arguments).result(PATIENCE)

    def post(self, job):
        if self._held is None:
            self._jobs.append(self._thread.submit(job))
        else:
            self._held.append(job)

    def hold_jobs(self):
        """From now on they gather in the list that is returned, as they do while the GM's window is busy."""
        self._held = []
        return self._held

    def start(self, port=None):
        self.campaign = self.call(open_campaign, self.path)
        self.campaign.random.seed(1)
        self.gateway = PlayerGateway(self.campaign)
        self.hosting = Hosting(self.gateway, self.path.with_suffix(".json"), self.post, lambda: None)
        self.campaign.listeners.append(lambda change: self.hosting.refresh())
        self.gateway.listeners.append(self.hosting.refresh)
        self.call(lambda: self.hosting.start(LOOPBACK, port, name=self._name))
        self.port = int(self.hosting.short_address.rpartition(":")[2])

    def stop(self):
        self.call(self.hosting.stop)
        self.call(self.campaign.close)

    def close(self):
        self.stop()
        self._thread.shutdown()
        assert self.take_errors() == []

    def take_errors(self):
        jobs, self._jobs = self._jobs, []
        return [job.exception() for job in jobs if job.exception()]

    @property
    def token(self):
        return self.hosting.address.rpartition("/")[2]

    def run(self, *lines):
        for line in filter(None, lines):
            self.call(self.campaign.run, line)

    def view(self):
        return self.call(self.gateway.view)

    def id_of(self, name):
        return next(one.id for one in self.view().combatants if one.name.startswith(name))

    def seats(self):
        return {seat.name.split()[0]: seat.state for seat in self.call(self.hosting.dispatcher.seats)}

    def fetch(self, path, method="GET", body=None, **headers):
        with closing(http.client.HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, headers=headers)
            response = connection.getresponse()
            return response.status, response.read(), response.headers


class Wire:
    """It keeps every message that it is sent, as it came."""

    def __init__(self, address, device, **options):
        self.heard, self.latest, self.device, self._presses = [], {}, device.ljust(16, "-"), 0
        self._loop = asyncio.new_event_loop()

        async def connect():
            self._client = aiohttp.ClientSession()
            try:
                self.socket = await self._client.ws_connect(f"{address}/socket", **options)
            except aiohttp.ClientError:
                await self._client.close()
                raise

        self._wait(connect())
        self.send(type="hello", device=self.device)

    def _wait(self, coroutine):
        return self._loop.run_until_complete(asyncio.wait_for(coroutine, PATIENCE))

    def close(self):
        if not self._loop.is_closed():
            self._wait(self._client.close())
            self._loop.close()

    def send_text(self, text):
        self._wait(self.socket.send_str(text))

    def send(self, **message):
        self.send_text(json.dumps(message))

    def next_text(self):
        return self._wait(self.socket.receive_str())

    def hear(self, kind):
        """The next message of that kind, or None once the server has closed the connection."""
        while (frame := self._wait(self.socket.receive())).type is aiohttp.WSMsgType.TEXT:
            self.heard.append(frame.data)
            if frame.data != "pong":
                message = json.loads(frame.data)
                self.latest[message["type"]] = message
                if message["type"] == kind:
                    return message
        self.close_code = frame.data
        return None

    def hear_until(self, kind, holds):
        while kind not in self.latest or not holds(self.latest[kind]):
            assert self.hear(kind)
        return self.latest[kind]

    def sit(self, who):
        self.send(type="sit", who=who)
        self.hear_until("seat", lambda seat: seat["who"] == who)
        self.hear("own")

    def notice(self, words):
        return self.hear_until("seat", lambda seat: words in seat["notice"])

    def press(self, starts=None, **press):
        """Returns the screen that follows."""
        self._presses += 1
        starts = starts or self.hear_until("screen", bool)["starts"]
        self.send(type="press", id=self._presses, press=press, starts=starts)
        return self.hear_until("screen", lambda told: told["answered"] == self._presses)["screen"]

    def catch_up(self):
        return self.press(type="pick", key="", value="")

    def prepare(self, label="Attack"):
        """The press that the page would send for a tap on that button just now."""
        place = next(at for at, button in enumerate(self.catch_up()["buttons"]) if label in button["label"])
        told = self.latest["screen"]
        return {"type": "push", "place": place, "terms": told["terms"], "starts": told["starts"]}

    def act(self, press):
        return self.press(**press)["refusal"]
