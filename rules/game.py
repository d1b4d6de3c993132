"""A game's rules as the screens see them. Whatever most games do alike has a default."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from rules.core.action import Action, Advice, Offer
from rules.core.form import Form
from rules.core.log import Amount
from rules.core.play import GameRules, Play
from rules.core.scene import Mode, Scene
from rules.core.summary import FoeMove, SheetSection, Shortcut
from rules.core.table import Character, Combatant, Condition, Foe, Item, Table
from rules.refusal import Refusal
from rules.shared import conditions, meters
from rules.shared.cards import CardKind
from rules.shared.free_roll import FREE_ROLL

if TYPE_CHECKING:
    from rules.core.tactics import Tactics


class Game(GameRules):
    blurb: str
    modes: tuple[Mode, ...]
    """Its own pages of the dice tray. The first is offered on a character's turn."""
    public_fields: ClassVar[tuple[str, ...]]
    """Those of its character's own fields that players may know. Any other is left out of their copy."""
    call_form: Callable[[Form, Scene], Action] | None = None
    """How the GM calls for a roll, if the game has that."""

    @property
    @abstractmethod
    def verbs(self) -> tuple[type[Action], ...]:
        """Its own; `rules.verbs` has those that all games share."""

    @property
    def cards(self) -> tuple[type[CardKind], ...]:
        """Every kind of card that it can leave, so that a save can be read."""
        return ()

    @property
    def downtime_pages(self) -> tuple[Mode, ...]:
        """Further pages for players, such as advancing (T31)."""
        return ()

    def as_played_at(self, table: Table) -> "Game":
        """For a game whose rules are a record of the campaign."""
        return self

    def update_loot_card(self, play: Play) -> None:
        """For the `settle` of a game that lists LootCard."""
        if play.table.loot or play.before.loot:
            from rules.shared.belongings import loot

            loot.update_card(play)

    def suffer(self, play: Play, who: int, damage: int, cause: str) -> None:
        meters.suffer(play, who, damage, cause)

    def give_back(self, play: Play, amount: Amount) -> str:
        return meters.give_back(play, amount, self.summary(play.table, play.table.combatants[amount.who]).meters)

    @property
    def tray_pages(self) -> tuple[Mode, ...]:
        return (*(mode for mode in self.modes if not mode.players_only), FREE_ROLL)

    @property
    def player_pages(self) -> tuple[Mode, ...]:
        return (*(mode for mode in self.modes if not mode.gm_only), FREE_ROLL)

    def usual_page(self, table: Table) -> Mode:
        """The page of the tray that suits this turn."""
        if table.active and table.active.side == "foe":
            return next((mode for mode in self.modes if mode.on_foes_turn), self.modes[0])
        return self.modes[0]

    @abstractmethod
    def foe_form(self, form: Form) -> Action:
        """The row that adds foes."""

    @abstractmethod
    def harm_form(self, form: Form, targets: list[Combatant]) -> tuple[Action, Action]:
        """The actions that damage and that heal the selection."""

    def foe_moves(self, table: Table, foe: Foe) -> list[FoeMove]:
        """The attacks or moves in a stat block."""
        return []

    def move_by(self, who: int, other: int, *, away: bool) -> Action:
        """In a game with `distances`, the action that takes someone toward another, or away."""
        raise Refusal(f"{self.title} has no distances.")

    def move_to(self, who: int, zone: int) -> Action:
        """In a game with `distances`, the action that takes someone to a zone."""
        raise Refusal(f"{self.title} has no zones.")

    def offers(self, table: Table, who: int) -> list[Offer]:
        """What a character may do about their latest roll."""
        return []

    def call_instead(self, table: Table, action: Action) -> Advice | None:
        """For a roll in the GM's tray with picks that a player's own roll would lack: the offer to call for it."""
        return None

    def shortcuts(self, table: Table, character: Character) -> list[Shortcut]:
        """What a player should be led to just now, such as a potion for a friend who is down."""
        return []

    def what_it_does(self, table: Table, bearer: Combatant, condition: Condition) -> str:
        """A condition in words, for a player's sheet."""
        return conditions.spelled_out(condition)

    def urgent(self, table: Table, character: Character) -> Offer | None:
        """A button on the roster, such as the roll of a character left falling (T7)."""
        return None

    def shows_odds(self, table: Table) -> bool:
        """Whether players may see a roll's odds (T15)."""
        return True

    def veiled(self, table: Table, foe: Foe) -> Foe:
        """A stand-in for a foe, with none of its figures but those that players may know. Health is set apart.

        Of the table, it is given only the house rules.
        """
        return self.new_foe(foe.name, {})

    def sheet(self, table: Table, character: Character) -> tuple[SheetSection, ...]:
        """The game's own part of the sheet that a player reads. Items and money follow it."""
        return ()

    def item_figure(self, item: Item) -> str:
        """A few words beside an item on that sheet."""
        return ""

    def report(self, table: Table, combatant: Combatant) -> dict[str, Any]:
        """The game's own keys of a combatant in `show --json`."""
        return {edit.key: edit.value for edit in self.edits(table, combatant)}

    def suggestions(self, table: Table, key: str, who: int | None) -> Iterable[str]:
        """Likely values for a key of a typed line about `who`."""
        return ()

    def tactics(self) -> "Tactics":
        """How it is played in a forecast."""
        raise Refusal(f"{self.title} has no forecast.")
