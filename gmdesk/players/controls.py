"""The shared screen's seat, and what is open on its board. All that is picked or pressed goes to the seat."""

from collections.abc import Callable
from enum import Enum, auto

from rules.views.player_pages import MOVE
from rules.views.players import Seen, View
from rules.views.seat.occupied import Seat
from rules.views.seat.presses import Open, Press, Push, Tap
from rules.views.seat.screen import Screen

MOST_TYPED = 400


class Opened(Enum):
    """What fills the board in place of the form, if it is not one field's choices."""

    DICE = auto()
    PAGES = auto()
    SHEET = auto()


class Controls:
    def __init__(self, seat: Seat, changed: Callable[[], None]) -> None:
        self.seat, self._changed = seat, changed
        self.opened: Opened | str | None = None
        """A text is the key of a field."""
        self.shows_rare = False
        self.sheet_page = 0
        self.typed = ""
        """The faces of real dice."""
        self._rolled_for: int | None = None
        self._dice_miscounted = False
        self.dice_refused = False
        """Then they stay on the button until others are typed, or it would roll the program's dice."""

    @property
    def view(self) -> View:
        return self.seat.view

    @property
    def screen(self) -> Screen:
        return self.seat.screen

    @property
    def actor(self) -> Seen | None:
        return self.view.find(self.screen.actor)

    @property
    def rolling(self) -> int | None:
        """The place of the button that real dice are for."""
        if self._rolled_for is not None:
            return self._rolled_for
        return next((place for place, button in enumerate(self.screen.buttons) if button.dice), None)

    def follow(self, view: View) -> None:
        before = self.screen
        self.seat.follow(view)
        self._moved_on(before)

    def press(self, press: Press) -> None:
        before = self.screen
        if self.opened is not Opened.SHEET:
            self.opened = None
        self.seat.press(press)
        self._moved_on(before)

    def _moved_on(self, before: Screen) -> None:
        """Real dice were rolled for the buttons as they were, and go with them unless a player has changed a pick."""
        now = self.screen
        is_same_roll = (now.holds, now.subject) == (before.holds, before.subject) and not self._rolled_for
        still_rolls = all(one.buttons and one.buttons[0].dice for one in (before, now))
        if now.terms != before.terms and not (is_same_roll and still_rolls):
            self.typed, self._rolled_for = "", None
            if self.opened is Opened.DICE:
                self.opened = None
        if self.screen.subject != before.subject:
            self.shows_rare = self._dice_miscounted = False
            is_reading = self.opened is Opened.SHEET and self.actor is not None and self.actor.side == "pc"
            if not is_reading:
                self.opened = None
        self._changed()

    def tap(self, who: int) -> None:
        """A character or an ally becomes the one who acts, and a foe the target."""
        self.press(Tap(who))

    def next_actor(self) -> None:
        if actors := self.screen.actors:
            self.tap(actors[(actors.index(self.screen.actor) + 1) % len(actors)])

    def move(self, who: int, zone: int) -> None:
        """A drag moves at once, unless there is something to say first."""
        self.tap(who)
        if self.screen.actor == who:
            self.press(Open(MOVE, {"zone": str(zone)}))
            if self.screen.page == MOVE and not self.screen.advice:
                self.push(0)

    def push(self, place: int) -> None:
        if self.seat.held_for or place >= len(self.screen.buttons):
            return
        faces = self.typed if self.screen.buttons[place].dice else ""
        wanted, meaning = len(self.screen.buttons[place].dice), self.screen.meaning
        self.press(Push(place, self.screen.terms, faces))
        # A full set of faces was refused, so the roll may take more than the players could know.
        self._dice_miscounted = bool(self.screen.refusal) and 0 < len(faces.split()) == wanted < 10
        if faces.strip() and self.screen.refusal and self.screen.meaning == meaning:
            self.typed, self._rolled_for, self.dice_refused = faces, place, True
            self._changed()

    def open(self, what: Opened | str | None, rolled_for: int | None = None) -> None:
        """A field's list of choices, which is named by its key, is a part of the roll that the faces are for."""
        if not any(isinstance(one, str) for one in (what, self.opened)):
            self.typed = ""
        self.opened, self.sheet_page, self._rolled_for = what, 0, rolled_for
        self._changed()

    def close_the_sheet(self) -> None:
        if self.opened is Opened.SHEET:
            self.opened = None

    def back(self) -> None:
        self.open(None)

    def toggle_rare(self) -> None:
        self.shows_rare = not self.shows_rare
        self._changed()

    def turn_sheet(self) -> None:
        self.sheet_page += 1
        self._changed()

    def _forget_refused_dice(self) -> None:
        if self.dice_refused:
            self.typed, self.dice_refused = "", False

    def type_in(self, text: str) -> None:
        """With dice of one digit, each digit is a face."""
        if self.rolling is None or len(self.typed) >= MOST_TYPED:
            return
        self._forget_refused_dice()
        self.typed += text
        if text != " " and all(0 < die.sides < 10 for die in self.screen.buttons[self.rolling].dice):
            self.typed += " "
        if self.opened is not Opened.DICE:
            self.opened = None
        self._changed()

    def tap_face(self, face: int) -> None:
        assert self.rolling is not None
        self._forget_refused_dice()
        self.typed += f" {face} "
        if len(self.typed.split()) >= len(self.screen.buttons[self.rolling].dice) and not self._dice_miscounted:
            self.push(self.rolling)
        self._changed()
