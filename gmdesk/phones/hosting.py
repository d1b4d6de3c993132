"""Phones as the GM's window and `gmdesk serve` use them. Call all of this on the campaign's thread."""

import io
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import segno

from gmdesk.phones import addresses, pairing
from gmdesk.phones.dispatcher import Dispatcher, Gateway
from gmdesk.phones.guards import Guards
from gmdesk.phones.routes import Post, Routes
from gmdesk.phones.server import Server
from rules.refusal import Refusal


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, place = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (socket.gaierror, UnicodeError) as error:
        raise Refusal(f"'{host}' is not an address of this computer.") from error
    if ip_address(place[0]).is_unspecified:
        raise Refusal(f"Phones cannot be sent to {host}: give one address of this computer, such as its Wi-Fi's.")
    try:
        return socket.create_server(place, family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0].rstrip(".")
        raise Refusal(f"Phones cannot be served at {host}, port {port}: {cause}.") from error


class Hosting:
    """Nothing listens until `start`. While it does, call `refresh` after every change that the gateway could show."""

    def __init__(self, gateway: Gateway, pairing_file: Path, post: Post, changed: Callable[[], None]) -> None:
        self._file, self._post, self._changed = pairing_file, post, changed
        self._pairing = pairing.load(pairing_file)
        self._server: Server | None = None
        self.dispatcher = Dispatcher(gateway, self._pairing, self._seats_changed)
        self.host = self.short_address = ""

    @property
    def is_running(self) -> bool:
        return self._server is not None

    @property
    def address(self) -> str:
        return f"http://{self.short_address}/{self._pairing.token}"

    @property
    def code(self) -> str:
        return f"{self._pairing.code[:3]} {self._pairing.code[3:]}"

    def qr_code(self) -> bytes:
        """As a PNG file."""
        picture = io.BytesIO()
        segno.make_qr(self.address, error="m").save(picture, kind="png", scale=12, border=4)
        return picture.getvalue()

    def start(self, host: str, port: int | None = None, *, name: str = "") -> None:
        """Without a port it takes the last one, where phones look, or else a free one. Phones call `name` if given."""
        self.stop()
        try:
            listening = _listen(host, self._pairing.port if port is None else port)
        except Refusal:
            if port is not None:
                raise
            listening = _listen(host, 0)
        self._pairing.port = listening.getsockname()[1]
        self._pairing.starts += 1
        try:
            self._save()
        except Refusal:
            listening.close()
            raise
        self.host = host
        self.short_address = addresses.authority(name or host, self._pairing.port)
        guards = Guards(self._pairing, self.short_address)
        self.dispatcher.begin()
        self._server = Server(listening, Routes(self.dispatcher, guards, self._post_while_running), guards)
        self._changed()

    def stop(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None
            self.dispatcher.drop_everyone()

    def refresh(self) -> None:
        if self._server:
            self.dispatcher.refresh()

    def make_new_code(self) -> None:
        """Every phone is put out, and has to scan again."""
        self._pairing.code = pairing.new_code()
        self._pairing.token = pairing.new_token()
        self._pairing.seats, self._pairing.names = {}, {}
        self.dispatcher.drop_everyone()
        self._save()

    def _post_while_running(self, job: Callable[[], None]) -> None:
        """A job that is still waiting when the server stops is dropped, as the campaign may be closed by then."""
        starts = self._pairing.starts

        def run() -> None:
            if self._server and starts == self._pairing.starts:
                job()

        self._post(run)

    def _save(self) -> None:
        try:
            pairing.save(self._file, self._pairing)
        except OSError as error:
            raise Refusal(f"The phones' code cannot be kept in {self._file.parent}: {error.strerror}.") from error

    def _seats_changed(self) -> None:
        # At worst a player has to pick their character again after a restart.
        with suppress(Refusal):
            self._save()
        self._changed()
