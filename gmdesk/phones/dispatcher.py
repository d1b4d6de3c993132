"""What each phone is told, and what its messages do. All of it runs on the campaign's thread."""

import time
from collections.abc import Callable
from typing import Literal, Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from gmdesk.phones import messages
from gmdesk.phones.messages import Hello, Incoming, Leave, MoveToken, Pressed, Read, Sit, Write
from gmdesk.phones.pairing import Pairing
from gmdesk.phones.seating import LOCKED, Seating
from rules.core.maps import Point
from rules.text.tree import Blocks
from rules.views.players import Own, Prompt, Request, View
from rules.views.seat.occupied import Seat
from rules.views.seen_map import Tile

LOG_LINES = 30
RESTARTED = "gmdesk restarted meanwhile. See whether that was done before you try it again."


class Gateway(Protocol):
    def view(self, lines: int, sheets: bool) -> View: ...
    def party(self) -> dict[int, str]: ...
    def own(self, who: int) -> Own: ...
    def page(self, name: str, who: int | None) -> Blocks: ...
    def picture(self, key: str, who: int | None) -> bytes: ...
    def map_tiles(self) -> list[Tile]: ...
    def move_token(self, owner: int | None, who: int, to: Point) -> str: ...
    def prompt(self, request: Request) -> Prompt: ...
    def send(self, request: Request) -> str: ...
    def write_notes(self, who: int, text: str) -> str: ...


class Phone(Protocol):
    def tell(self, topic: str, message: str) -> None:
        """Never waits. A message that has not left yet gives way to a newer one on its topic."""

    def drop(self) -> None: ...


class SeatStatus(Struct, frozen=True):
    """As the GM sees it."""

    who: int
    name: str
    state: Literal["free", "connected", "not connected"]
    is_asked_for: bool


class _Line(Struct):
    """What is known of one connection."""

    device: str
    told: dict[str, str] = field(default_factory=dict)
    """The last message on each topic."""
    answered: int = 0
    """The id of its last press."""
    refusal: str = ""
    """Of something that its seat knows nothing about."""
    reading: str = ""
    page: Blocks = ()
    """What the page that it reads holds."""
    edits: int = 0
    """How often that has changed, which makes the phone fetch it again."""


class Dispatcher:
    def __init__(self, gateway: Gateway, pairing: Pairing, changed: Callable[[], None]) -> None:
        """`changed` is called when a seat, or who is connected, may have changed."""
        self._gateway, self._pairing, self._changed = gateway, pairing, changed
        self._seating = Seating(pairing)
        self._lines: dict[Phone, _Line] = {}
        self._seats: dict[str, Seat] = {}
        """By device, so that a player's picks outlast a reload."""
        self._view = View()
        self._view_message = ""
        self._changes = 0

    @property
    def revision(self) -> str:
        """It counts only the changes that players can see (T16)."""
        return f"{self._pairing.starts}.{self._changes}"

    @property
    def locked(self) -> bool:
        return self._pairing.locked

    def begin(self) -> None:
        """At each start of the server. What happened to the party meanwhile was not seen."""
        self._seating, self._seats, self._view_message, self._changes = Seating(self._pairing), {}, "", 0
        self.refresh()

    def refresh(self) -> None:
        """After any change at all. A phone is sent only what differs from what it has."""
        old, self._view = self._view, self._gateway.view(LOG_LINES, sheets=False)
        if self._view != old or not self._view_message:
            self._changes += 1
            self._view_message = messages.view(self.revision, self._view)
        party = self._gateway.party()
        is_another_party = party != self._seating.party
        self._seating.follow(party)
        self._tell_all()
        if is_another_party:
            self._changed()

    def _tell_all(self) -> None:
        self._seats = {device: seat for device, seat in self._seats.items() if self._is_still(device, seat)}
        tiles = messages.tiles(self._gateway.map_tiles() if self._lines and self._view.map else [])
        for phone, line in self._lines.items():
            # First, so that no view is drawn over the tiles of another map.
            if self._view.map or "tiles" in line.told:
                self._tell(phone, "tiles", tiles)
            self._tell(phone, "view", self._view_message)
        for phone in self._lines:
            self._bring_up_to_date(phone)

    def _is_still(self, device: str, seat: Seat) -> bool:
        return seat.state.owner == self._seating.seat_of(device)

    def _tell(self, phone: Phone, topic: str, message: str) -> None:
        told = self._lines[phone].told
        if told.get(topic) != message:
            told[topic] = message
            phone.tell(topic, message)

    def _bring_up_to_date(self, phone: Phone) -> None:
        line, seating = self._lines[phone], self._seating
        who = seating.seat_of(line.device)
        self._tell(phone, "seat", messages.seat(who, seating.taken(), self.locked, seating.notice(line.device)))
        if who is None:
            return
        seat = self._seats.setdefault(line.device, Seat(who, self._gateway.prompt, self._gateway.send, time.monotonic))
        seat.follow(
            replace(self._view, showing=replace(self._view.showing, locked=True)) if self.locked else self._view
        )
        self._tell_screen(phone, seat)
        page = self._gateway.page(line.reading, who) if line.reading else ()
        if page != line.page:
            line.page, line.edits = page, line.edits + 1
        self._tell(phone, "own", messages.own(self._gateway.own(who), line.edits))

    def _tell_screen(self, phone: Phone, seat: Seat) -> None:
        line = self._lines[phone]
        screen = replace(seat.screen, refusal=line.refusal or seat.screen.refusal)
        self._tell(phone, "screen", messages.screen(screen, line.answered, self._pairing.starts))

    def seats(self) -> list[SeatStatus]:
        return [self._status(who, name) for who, name in self._seating.party.items()]

    def _status(self, who: int, name: str) -> SeatStatus:
        is_asked_for = who in self._seating.asking
        if any(self._seating.seat_of(line.device) == who for line in self._lines.values()):
            return SeatStatus(who, name, "connected", is_asked_for)
        return SeatStatus(who, name, "not connected" if who in self._seating.taken() else "free", is_asked_for)

    def unseated(self) -> int:
        """How many phones are connected and have picked nobody yet."""
        return len({line.device for line in self._lines.values() if not self._seating.seat_of(line.device)})

    def free(self, who: int) -> None:
        self._seating.free(who)
        self._reseated()

    def accept(self, who: int) -> None:
        """The phone that has asked for this seat gets it."""
        self._seating.accept(who)
        self._reseated()

    def refuse(self, who: int) -> None:
        self._seating.refuse(who)
        self._reseated()

    def lock(self, locked: bool) -> None:
        self._pairing.locked = locked
        self._reseated()

    def _reseated(self) -> None:
        self._tell_all()
        self._changed()

    def drop_everyone(self) -> None:
        for phone in self._lines:
            phone.drop()
        self._lines.clear()
        self._seating.asking.clear()
        self._reseated()

    def picture(self, key: str, device: str) -> bytes:
        return self._gateway.picture(key, self._seating.seat_of(device))

    def page(self, name: str, device: str) -> bytes:
        return messages.page(self._gateway.page(name, self._seating.seat_of(device)))

    def disconnected(self, phone: Phone) -> None:
        if line := self._lines.pop(phone, None):
            if all(other.device != line.device for other in self._lines.values()):
                self._seating.forget_asking(line.device)
            self._changed()

    def receive(self, phone: Phone, message: Incoming) -> None:
        line = self._lines.get(phone)
        if line is None:
            if isinstance(message, Hello):
                self._lines[phone] = _Line(message.device)
                self._reseated()
            return
        match message:
            case Sit():
                self._seating.sit(line.device, message.who)
                self._reseated()
            case Leave():
                self._seating.leave(line.device)
                self._reseated()
            case Read():
                line.reading = message.page
                self._bring_up_to_date(phone)
            case Pressed() if seat := self._seats.get(line.device):
                self._press(line, seat, message)
            case Write() if seat := self._seats.get(line.device):
                self._write(phone, seat, message)
            case MoveToken() if who := self._seating.seat_of(line.device):
                refusal = LOCKED if self.locked else self._gateway.move_token(who, message.who, message.to)
                phone.tell("moved", messages.moved(refusal))

    def _press(self, line: _Line, seat: Seat, message: Pressed) -> None:
        # Whether a press from before a restart was done is no longer known.
        line.refusal = "" if message.starts == self._pairing.starts else RESTARTED
        try:
            if not line.refusal:
                seat.press(message.press)
        finally:
            line.answered = message.id
            for phone, other in self._lines.items():
                if other.device == line.device:
                    self._tell_screen(phone, seat)

    def _write(self, phone: Phone, seat: Seat, message: Write) -> None:
        assert seat.state.owner
        refusal = LOCKED if self.locked else self._gateway.write_notes(seat.state.owner, message.notes)
        phone.tell("written", messages.written(refusal))
