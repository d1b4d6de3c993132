"""Cards: choices and rolls that wait while play goes on (T7)."""

import re
from typing import ClassVar

from rules.core.action import Action, Pc, Waiting
from rules.core.form import Form
from rules.core.play import GameRules, Play
from rules.core.scene import Scene
from rules.core.table import Card, Character, Option, Table
from rules.dice.faces import RealDice, read_faces
from rules.refusal import Refusal, within
from rules.words import find, listed, one_of, plain, spaced

Reply = dict[str, str]
"""The further keys of an answer, as typed."""


class CardKind(Card, frozen=True, kw_only=True):
    """A kind of card subclasses this, with a `tag` for its name and fields for all that was established."""

    keys: ClassVar[tuple[str, ...]] = ()
    """The further keys that its answer takes."""
    rolls: ClassVar[bool] = False
    """Whether it is answered by rolling dice."""
    first_option_rolls: ClassVar[bool] = False
    """It takes real dice, but is a decision, which `rollall` leaves alone."""
    draws: ClassVar[str] = ""
    """The random table that it offers the GM a draw from."""

    @property
    def takes_dice(self) -> bool:
        return self.rolls or self.first_option_rolls

    def open_options(self, game: GameRules, table: Table) -> tuple[Option, ...]:
        """Those still possible."""
        return self.options

    def offered(self, game: GameRules, table: Table) -> tuple[Option, ...]:
        """Those that are worth a button."""
        return self.open_options(game, table)

    def caption(self, table: Table, reply: Reply) -> str:
        """What its button says, if it has no options (T29)."""
        return "Roll" if self.rolls else "Do it"

    @property
    def quoted(self) -> str:
        """Someone's own words, which follow the prompt as they are."""
        return ""

    def applies(self, table: Table) -> bool:
        """Asked only while the card's subject is alive and its target is at the table."""
        return True

    def ask(self, form: Form, scene: Scene) -> Reply:
        """The card's fields on screen."""
        return {}

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        raise NotImplementedError


def waiting(table: Table) -> list[CardKind]:
    """Oldest first."""
    return [card for card in table.cards if isinstance(card, CardKind)]


def at_place(table: Table, place: int) -> Card:
    if not table.cards:
        raise Refusal("No card is waiting.")
    return table.cards[within(place, 1, len(table.cards), "The card's place") - 1]


def prompt(table: Table, card: Card) -> str:
    named = {"{who}": card.subject, "{target}": card.target}

    def mention(slot: re.Match[str]) -> str:
        found = table.combatants.get(named[slot[0]] or 0)
        return found.mention if found else slot[0]

    told = re.sub(r"\{who\}|\{target\}", mention, card.prompt)
    return f"{told} “{card.quoted}”" if isinstance(card, CardKind) and card.quoted else told


def withdraw_stale(play: Play) -> None:
    stale = [card for card in waiting(play.table) if not _applies(play.table, card)]
    if stale:
        play.withdraw(*(card.id for card in stale))
    for card in stale if play.watched else ():
        # With any other cause, such as a healing, it is plain that the card has nothing left to offer.
        if card in play.before.cards and _has_lost_someone(play.table, card):
            play.confide(f"The {spaced(card.kind)} card is withdrawn.", plain(prompt(play.before, card)))


def _has_lost_someone(table: Table, card: CardKind) -> bool:
    return any(who is not None and who not in table.combatants for who in (card.who, card.target))


def _applies(table: Table, card: CardKind) -> bool:
    if _has_lost_someone(table, card) or (card.who is not None and table.combatants[card.who].state == "dead"):
        return False
    return card.applies(table)


def _chosen(table: Table, who: int | None, card_id: int | None) -> CardKind:
    if not table.cards:
        raise Refusal("No card is waiting.")
    named = [card for card in waiting(table) if card_id in (None, card.id)]
    if not named:
        raise Refusal("That card is no longer waiting.")
    for card in named:
        if who in (None, card.who):
            return card
    name = table.get(who, Character).name
    raise Refusal(f"That card is not for {name}." if card_id else f"No card is waiting for {name}.")


class Answer(Action, frozen=True, kw_only=True):
    """Answer the oldest card, that character's oldest, or the card at a place in the list."""

    verb = "answer"
    words = ("option",)

    option: str = ""
    who: Pc | None = None
    card: Waiting | None = None
    choice: str = ""
    extras: Reply = {}

    def apply(self, play: Play) -> None:
        card = _chosen(play.table, self.who, self.card)
        for key in self.extras:
            if key not in card.keys:
                takes = f"only {listed(card.keys)}" if card.keys else "no further keys"
                raise Refusal(f"The {spaced(card.kind)} card has no “{key}”: it takes {takes}.")
        option = self._option(card, card.open_options(play.game, play.table))
        play.withdraw(card.id)
        card.answer(play, option, self.extras)

    def _option(self, card: Card, options: tuple[Option, ...]) -> Option | None:
        if not options:
            if self.option:
                raise Refusal(f"The {spaced(card.kind)} card has no option “{self.option}”.")
            return None
        ids = dict.fromkeys(option.id for option in options)
        chosen = find(self.option, ((name, name) for name in ids))
        if chosen is None:
            given = f", not “{self.option}”" if self.option else ""
            raise Refusal(f"Answer the {spaced(card.kind)} card with {listed(ids, 'or')}{given}.")
        variants = {option.variant: option for option in options if option.id == chosen}
        return variants[one_of(self.choice, variants, "choice")] if self.choice else next(iter(variants.values()))


class RollAll(Action, frozen=True):
    """Roll every waiting card that only needs dice."""

    verb = "rollall"

    def apply(self, play: Play) -> None:
        rolled = [card for card in waiting(play.table) if card.rolls]
        if not rolled:
            raise Refusal("No card is waiting for a roll.")
        for card in rolled:
            if _applies(play.table, card):
                play.withdraw(card.id)
                self.roll(play, card)

    def roll(self, play: Play, card: CardKind) -> None:
        card.answer(play, None, {})

    @property
    def label(self) -> str:
        return "rolling all cards"


class RollAsShown(RollAll, frozen=True, kw_only=True):
    """What `rollall` does, but with what has been picked and typed on each card (T29)."""

    replies: dict[int, Reply]
    faces: dict[int, str]
    """Both are by the card's id. The program rolls for a card that has no real dice."""

    def roll(self, play: Play, card: CardKind) -> None:
        program, typed = play.dice, self.faces.get(card.id, "").strip()
        try:
            if typed:
                play.dice = RealDice(read_faces(typed))
            card.answer(play, None, self.replies.get(card.id, {}))
            play.dice.finish()
        except Refusal as refusal:
            raise Refusal(f"{plain(prompt(play.before, card))} {refusal}") from refusal
        play.dice = program


class Dismiss(Action, frozen=True, kw_only=True):
    """Give up what a card offered."""

    verb = "dismiss"

    who: Pc | None = None
    card: Waiting | None = None

    def apply(self, play: Play) -> None:
        card = _chosen(play.table, self.who, self.card)
        play.withdraw(card.id)
        play.confide(f"The {spaced(card.kind)} card is dismissed.", plain(prompt(play.table, card)))
