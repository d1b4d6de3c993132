"""Seats, and what each phone is told and may do. All of it runs on the campaign's thread."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Literal, Protocol

from msgspec import Struct

from gmdesk.phones import limits, messages, terms
from gmdesk.phones.messages import Act, Ask, Hello, Incoming, Leave, Sit
from gmdesk.phones.pairing import Pairing
from rules.text.tree import Blocks
from rules.views.players import Prompt, Request, View

LOG_LINES = 30
LOCKED = "The GM has locked the phones."
NOT_YOURS = "That is not your character."
TAKEN = "Somebody else has that character. The GM can free the seat."
RESTARTED = "gmdesk restarted meanwhile. Look in the log before you try that again."
FAILED = "That could not be saved. Ask the GM."


class Gateway(Protocol):
    def view(self, lines: int) -> View: ...
    def prompt(self, request: Request) -> Prompt: ...
    def send(self, request: Request) -> str: ...
    def page(self, name: str) -> Blocks: ...
    def picture(self, key: str) -> bytes: ...


class Phone(Protocol):
    def tell(self, topic: str, message: str) -> None:
        """Never waits. A message that has not left yet gives way to a newer one on its topic."""

    def drop(self) -> None: ...


class Seat(Struct, frozen=True):
    """As the GM sees it."""

    who: int
    name: str
    state: Literal["free", "connected", "not connected"]


class Dispatcher:
    def __init__(self, gateway: Gateway, pairing: Pairing, changed: Callable[[], None]) -> None:
        """`changed` is called when a seat, or who is connected, may have changed."""
        self._gateway, self._pairing, self._changed = gateway, pairing, changed
        self._devices: dict[Phone, str] = {}
        self._answers: defaultdict[int, dict[str, str]] = defaultdict(dict)
        self._view = View()
        self._party: dict[int, str] = {}
        self._drawn: dict[str, Any] = {}
        self._changes = 0
        self._latest: dict[str, str] = {}
        self.locked = False

    @property
    def revision(self) -> str:
        """It counts only the changes that players can see (T16)."""
        return f"{self._pairing.starts}.{self._changes}"

    def begin(self) -> None:
        """At each start of the server."""
        self._drawn, self._changes = {}, 0
        self.refresh()

    def refresh(self) -> None:
        """After any change at all. If the players' view is the same as before, nothing is sent."""
        self._view = view = self._gateway.view(LOG_LINES)
        if (drawn := messages.drawn(view)) != self._drawn:
            self._drawn = drawn
            self._changes += 1
            self._tell_all("view", messages.view(self.revision, drawn))
        pages = messages.handouts(view, self._gateway.page)
        if pages != self._latest.get("handouts"):
            self._tell_all("handouts", pages)
        party = {one.id: one.name for one in view.party}
        if party != self._party and not view.showing.blank:
            self._party = party
            self._reseat({device: who for device, who in self._pairing.seats.items() if who in party})

    def _tell_all(self, topic: str, message: str) -> None:
        self._latest[topic] = message
        for phone in self._devices:
            phone.tell(topic, message)

    def seats(self) -> list[Seat]:
        return [self._seat(who, name) for who, name in self._party.items()]

    def _seat(self, who: int, name: str) -> Seat:
        if any(self._seat_of(phone) == who for phone in self._devices):
            return Seat(who, name, "connected")
        return Seat(who, name, "not connected" if who in self._pairing.seats.values() else "free")

    def unseated(self) -> int:
        """How many phones are connected and have picked nobody yet."""
        return len(set(self._devices.values()) - self._pairing.seats.keys())

    def free(self, freed: int | None) -> None:
        self._reseat({device: who for device, who in self._pairing.seats.items() if who != freed})

    def lock(self, locked: bool) -> None:
        self.locked = locked
        self._reseat(self._pairing.seats)

    def drop_everyone(self) -> None:
        for phone in self._devices:
            phone.drop()
        self._devices.clear()
        self._changed()

    def _reseat(self, seats: dict[str, int]) -> None:
        self._pairing.seats = seats
        for phone in self._devices:
            self._tell_seat(phone)
        self._changed()

    def _tell_seat(self, phone: Phone) -> None:
        phone.tell("seat", messages.seat(self._seat_of(phone), sorted(self._pairing.seats.values()), self.locked))

    def _seat_of(self, phone: Phone) -> int | None:
        return self._pairing.seats.get(self._devices[phone])

    def picture(self, key: str) -> bytes:
        return self._gateway.picture(key)

    def disconnected(self, phone: Phone) -> None:
        if self._devices.pop(phone, None):
            self._changed()

    def receive(self, phone: Phone, message: Incoming) -> None:
        if phone not in self._devices:
            if isinstance(message, Hello):
                self._greet(phone, message.device)
            return
        match message:
            case Sit():
                self._sit(phone, message.who)
            case Leave() if not self.locked:
                self.free(self._seat_of(phone))
            case Ask():
                self._ask(phone, message)
            case Act():
                self._act(phone, message)

    def _greet(self, phone: Phone, device: str) -> None:
        self._devices[phone] = device
        self._tell_seat(phone)
        for topic, message in self._latest.items():
            phone.tell(topic, message)
        self._changed()

    def _sit(self, phone: Phone, who: int) -> None:
        device, seats = self._devices[phone], self._pairing.seats
        if self.locked:
            phone.tell("notice", messages.notice(LOCKED))
        elif who not in self._party:
            phone.tell("notice", messages.notice(NOT_YOURS))
        elif who in seats.values() and seats.get(device) != who:
            phone.tell("notice", messages.notice(TAKEN))
        else:
            self._reseat({**seats, device: who})

    def _forbidden(self, phone: Phone, request: Request) -> str:
        if self.locked:
            return LOCKED
        seat, actor = self._seat_of(phone), self._view.find(request.who)
        if seat is not None and (request.who == seat or (actor and actor.side == "ally")):
            return ""
        return NOT_YOURS

    def _ask(self, phone: Phone, ask: Ask) -> None:
        refusal = self._forbidden(phone, ask.request)
        prompt = Prompt(refusal=refusal) if refusal else self._gateway.prompt(ask.request)
        phone.tell("prompt", messages.prompt(ask, self.revision, prompt, terms.of(self._view, ask.request, prompt)))

    def _act(self, phone: Phone, act: Act) -> None:
        seat = self._seat_of(phone)
        answers = {} if seat is None else self._answers[seat]
        try:
            if act.id not in answers:
                # This stands if saving raises an error, which is the GM's to hear.
                answers[act.id] = FAILED
                answers[act.id] = self._objection(phone, act) or self._gateway.send(act.request)
        finally:
            phone.tell(f"answer {act.id}", messages.answer(act, answers[act.id]))
            if len(answers) > limits.REMEMBERED_ANSWERS:
                del answers[next(iter(answers))]

    def _objection(self, phone: Phone, act: Act) -> str:
        if refusal := self._forbidden(phone, act.request):
            return refusal
        if not act.revision.startswith(f"{self._pairing.starts}."):
            # Whether it was done before the restart is no longer known.
            return RESTARTED
        if act.revision == self.revision:
            return ""
        return terms.objection(self._view, act, self._gateway.prompt(act.request))
