"""Cards: choices and rolls that wait while play goes on (T7)."""

import re
from typing import ClassVar

from rules.action import Action, Pc
from rules.forms import Form, Scene
from rules.game import Game
from rules.play import Play
from rules.refusal import Refusal, within
from rules.table import Card, Character, Option, Table
from rules.words import find, listed, one_of, plain, spaced

Reply = dict[str, str]
"""The further keys of an answer, as typed."""


class CardKind:
    """What cards of one kind mean. It holds no state: all that was established is on the card."""

    keys: ClassVar[tuple[str, ...]] = ()
    rolls: ClassVar[bool] = False
    """Whether it is answered by rolling dice."""

    def options(self, game: Game, table: Table, card: Card) -> tuple[Option, ...]:
        """Those still possible."""
        return card.options

    def applies(self, table: Table, card: Card) -> bool:
        """Asked only while the card's subject is alive and its target is at the table."""
        return True

    def ask(self, form: Form, scene: Scene, card: Card) -> Reply:
        """The card's fields on screen."""
        return {}

    def answer(self, play: Play, card: Card, option: Option | None, reply: Reply) -> None:
        raise NotImplementedError


def prompt(table: Table, card: Card) -> str:
    named = {"{who}": card.who, "{target}": card.target}

    def mention(slot: re.Match[str]) -> str:
        found = table.combatants.get(named[slot[0]] or 0)
        return found.mention if found else slot[0]

    return re.sub(r"\{who\}|\{target\}", mention, card.prompt)


def withdraw_stale(play: Play) -> None:
    table = play.table
    stale = [card.id for card in table.cards if not _applies(play.game, table, card)]
    if stale:
        play.withdraw(*stale)


def _applies(game: Game, table: Table, card: Card) -> bool:
    if card.who is not None and (card.who not in table.combatants or table.combatants[card.who].state == "dead"):
        return False
    if card.target is not None and card.target not in table.combatants:
        return False
    return game.cards[card.kind].applies(table, card)


def _chosen(table: Table, who: int | None, place: int | None) -> Card:
    if not table.cards:
        raise Refusal("No card is waiting.")
    if place is not None:
        card = table.cards[within(place, 1, len(table.cards), "The card's place") - 1]
        if who in (None, card.who):
            return card
        raise Refusal(f"Card {place} is not for {table.get(who, Character).name}.")
    for card in table.cards:
        if who in (None, card.who):
            return card
    raise Refusal(f"No card is waiting for {table.get(who, Character).name}.")


class Answer(Action, frozen=True, kw_only=True):
    """Answer the oldest card, that character's oldest, or the card at a place in the list."""

    verb = "answer"
    words = ("option",)

    option: str = ""
    who: Pc | None = None
    card: int | None = None
    choice: str = ""
    extras: Reply = {}

    def apply(self, play: Play) -> None:
        card = _chosen(play.table, self.who, self.card)
        kind = play.game.cards[card.kind]
        for key in self.extras:
            if key not in kind.keys:
                takes = f"only {listed(kind.keys)}" if kind.keys else "no further keys"
                raise Refusal(f"The {spaced(card.kind)} card has no “{key}”: it takes {takes}.")
        option = self._option(card, kind.options(play.game, play.table, card))
        play.withdraw(card.id)
        kind.answer(play, card, option, self.extras)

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
        waiting = [card for card in play.table.cards if play.game.cards[card.kind].rolls]
        if not waiting:
            raise Refusal("No card is waiting for a roll.")
        for card in waiting:
            if _applies(play.game, play.table, card):
                play.withdraw(card.id)
                play.game.cards[card.kind].answer(play, card, None, {})

    @property
    def label(self) -> str:
        return "rolling all cards"


class Dismiss(Action, frozen=True, kw_only=True):
    """Give up what a card offered."""

    verb = "dismiss"

    who: Pc | None = None
    card: int | None = None

    def apply(self, play: Play) -> None:
        card = _chosen(play.table, self.who, self.card)
        play.withdraw(card.id)
        play.confide(f"The {spaced(card.kind)} card is dismissed.", plain(prompt(play.table, card)))
