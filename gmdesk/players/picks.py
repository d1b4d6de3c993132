"""What the players have picked so far: who acts, on which page or card, and how."""

from collections.abc import Callable
from enum import Enum, auto

from rules.views.player_pages import DONE, MOVE
from rules.views.players import Prompt, Request, Seen, SeenCard, View

MOST_TYPED = 400


class Opened(Enum):
    """What fills the board in place of the form, if it is not one field's choices."""

    DICE = auto()
    PAGES = auto()
    SHEET = auto()
    QUESTION = auto()


class Picks:
    def __init__(
        self, prompt: Callable[[Request], Prompt], send: Callable[[Request], str], changed: Callable[[], None]
    ) -> None:
        self._prompt, self._send, self._changed = prompt, send, changed
        self.view, self.who, self.page = View(), 0, ""
        self.card: int | None = None
        self.picks: dict[str, str] = {}
        self.prompt = Prompt()
        self.typed = self.refusal = ""
        self.opened: Opened | str | None = None
        """A text is the key of a field."""
        self.shows_rare = False
        self.sheet_page = 0
        self.has_acted = False
        """Whether whoever is up has done something, so that Done is the likely key."""
        self._named: dict[str, str] = {}
        """Those whom the form has shown, though nobody picked them."""
        self._defender_unknown = False
        self._dice_miscounted = False

    @property
    def actor(self) -> Seen | None:
        return self.view.find(self.who)

    @property
    def actors(self) -> list[Seen]:
        return [*self.view.party, *self.view.allies]

    @property
    def chosen_card(self) -> SeenCard | None:
        return next((card for card in self.view.cards if card.id == self.card), None)

    @property
    def target(self) -> int:
        return next((int(field.value) for field in self.prompt.fields if field.key == "foe"), 0)

    @property
    def needs_defender(self) -> bool:
        """On a foe's turn the screen cannot know whom it attacks, and must not guess."""
        return self._defender_unknown and bool(self.target) and len(self.actors) > 1

    def follow(self, view: View) -> None:
        """A new turn picks whoever is up, and a new card whoever must answer it."""
        old, self.view = self.view, view
        actors = [one.id for one in self.actors]
        up = view.turn if view.turn in actors else None
        self._keep_those_shown()
        if (old.turn, old.round, old.page) != (view.turn, view.round, view.page) or self.who not in actors:
            standing = [one.id for one in view.party if not one.out]
            last = self.who if self.who in standing else next(iter(standing or actors), 0)
            self._turn_to(up or last, view.page)
            self.has_acted, self._defender_unknown = False, bool(view.turn and not up)
            self._to_a_card([card for card in view.cards if card.who == up or not up])
        elif old.cards != view.cards and not self.chosen_card:
            fresh = [card for card in view.cards if card not in old.cards]
            if fresh or self.card is not None:
                self._turn_to(up or self.who, self.page)
                self._to_a_card(fresh or sorted(view.cards, key=lambda card: card.who != self.who))
        self._ask()

    def _keep_those_shown(self) -> None:
        """Whoever the form names stays named when the table changes. If they have fallen, it asks for another."""
        self._named = {field.key: field.value for field in self.prompt.fields if field.names_someone}

    def _to_a_card(self, cards: list[SeenCard]) -> None:
        if cards:
            self.card, self.who = cards[0].id, cards[0].who

    def _turn_to(self, who: int, page: str, card: int | None = None) -> None:
        actor = self.view.find(who)
        pages = [one.value for one in actor.pages] if actor else []
        self.who, self.card = who, card
        self.page = next((one for one in (page, self.view.page, *pages) if one in pages), "")
        self._clear()

    def _clear(self) -> None:
        self.picks, self._named, self.prompt, self.typed, self.refusal = {}, {}, Prompt(), "", ""
        self.opened, self.shows_rare, self._dice_miscounted = None, False, False

    def _request(self, button: int = 0) -> Request:
        picks = self._named | self.picks
        return Request(who=self.who, page=self.page, card=self.card, picks=picks, button=button, faces=self.typed)

    def _ask(self) -> None:
        self.prompt = self._prompt(self._request()) if self.who else Prompt()
        if self.opened is Opened.QUESTION and not self.prompt.confirm:
            self.opened = None
        self._changed()

    def tap(self, who: int) -> None:
        """A character or an ally becomes the one who acts, and a foe the target."""
        one = self.view.find(who)
        if not one or self.view.showing.locked:
            return
        if one.pages:
            reading = self.opened is Opened.SHEET and one.side == "pc"
            self._defender_unknown = False
            self.go(who, self.page, next((card.id for card in self.view.cards if card.who == who), None))
            if reading:
                self.open(Opened.SHEET)
        elif one.side == "foe" and not one.out and self.actor:
            if not self.target:
                self._turn_to(self.who, self.actor.pages[0].value)
            self.pick("foe", str(who))

    def next_actor(self) -> None:
        if actors := [one.id for one in self.actors]:
            self.tap(actors[(actors.index(self.who) + 1) % len(actors)])

    def go(self, who: int, page: str, card: int | None = None) -> None:
        self._turn_to(who, page, card)
        self._ask()

    def pick(self, key: str, value: str) -> None:
        self.picks, self.opened, self.refusal = {**self.picks, key: value}, None, ""
        # Another choice may call for other people, as another ability does.
        self._named = {"foe": self._named["foe"]} if "foe" in self._named else {}
        self._ask()

    def open(self, what: Opened | str | None) -> None:
        self.opened, self.typed, self.refusal, self.sheet_page = what, "", "", 0
        self._changed()

    def back(self) -> None:
        self.open(None)

    def toggle_rare(self) -> None:
        self.shows_rare = not self.shows_rare
        self._changed()

    def turn_sheet(self) -> None:
        self.sheet_page += 1
        self._changed()

    def type_in(self, text: str) -> None:
        """With dice of one digit, each digit is a face."""
        if not self.prompt.dice or self.needs_defender or len(self.typed) >= MOST_TYPED:
            return
        self.typed += text
        if text != " " and all(0 < die.sides < 10 for die in self.prompt.dice):
            self.typed += " "
        self.refusal = ""
        if self.opened is not Opened.DICE:
            self.opened = None
        self._changed()

    def tap_face(self, face: int) -> None:
        self.typed += f" {face} "
        if len(self.typed.split()) >= len(self.prompt.dice) and not self._dice_miscounted:
            self.send()
        else:
            self._changed()

    def send(self, button: int = 0) -> None:
        """What would be spent for nothing is asked about first."""
        if button == 0 and self.prompt.confirm and self.opened is not Opened.QUESTION:
            self.opened = Opened.QUESTION
            self._changed()
            return
        self._keep_those_shown()
        if button:
            self.typed = ""
        self._deliver(self._request(button))

    def end_turn(self) -> None:
        self._deliver(Request(who=self.who, page=DONE.id))

    def move(self, who: int, zone: int) -> None:
        if who != self.who:
            self._turn_to(who, self.page)
        self._deliver(Request(who=who, page=MOVE, picks={"zone": str(zone)}))

    def _deliver(self, request: Request) -> None:
        picks, prompt, had_acted = self.picks, self.prompt, self.has_acted
        # Beforehand, as the new view arrives while the request is still being sent.
        self._clear()
        self.has_acted = had_acted or (request.who == self.view.turn and request.card is None)
        if refusal := self._send(request):
            self.picks, self.refusal, self.has_acted = picks, refusal, had_acted
            # A full set of faces was refused, so the roll may take more than the players could know.
            self._dice_miscounted = bool(prompt.dice) and len(request.faces.split()) == len(prompt.dice) < 10
        self._ask()
