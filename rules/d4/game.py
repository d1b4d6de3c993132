"""The d4 game, as the shared rules and widgets see it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from rules.core.action import Action, Offer
from rules.core.form import Form
from rules.core.item_rules import ItemRules
from rules.core.log import Amount
from rules.core.play import Play
from rules.core.scene import Mode
from rules.core.summary import Edit, FoeMove, SheetSection, Shortcut, Summary, UsualCondition
from rules.core.table import Character as AnyCharacter
from rules.core.table import Combatant, Condition, Item, Table
from rules.core.table import Foe as AnyFoe
from rules.d4 import calls, camp, checks, combat, foes, forms, health, sheet
from rules.d4.records import Character, Foe
from rules.d4.switches import SWITCHES
from rules.game import Game
from rules.shared import conditions
from rules.shared.belongings import ability_uses
from rules.shared.cards import CardKind
from rules.words import dotted, signed

if TYPE_CHECKING:
    from rules.core.tactics import Tactics

_ANYONES_CONDITIONS = (
    UsualCondition("burning", "Takes 1 as each of their turns begins.", damage=1),
    UsualCondition("stunned", "Loses their turns.", skip=True),
    UsualCondition("marked", "Only a reminder: it changes no number."),
)
CHARACTERS_CONDITIONS = (
    UsualCondition("hindered", "One die fewer on every roll.", rolls=-1),
    UsualCondition("inspired", "One die more on every roll.", rolls=1),
    *_ANYONES_CONDITIONS,
)
FOES_CONDITIONS = (
    UsualCondition("hindered", "Whoever attacks it has one die more.", rolls=-1),
    UsualCondition("guarded", "Whoever attacks it has one die fewer.", rolls=1),
    *_ANYONES_CONDITIONS,
)


class D4(Game):
    id = "d4"
    title = "The d4 game"
    blurb = "Light fantasy. Roll a few four-sided dice and keep the highest."
    character = Character
    foe = Foe
    public_fields = (
        *("concept", "hp", "max_hp", "level", "forceful", "agile", "insightful", "charming", "next_roll"),
        *("gear", "potions", "bandages", "abilities", "knocked_out_at", "out_for_hours", "wakes_at"),
    )
    call_form = staticmethod(calls.ask)
    switches = SWITCHES
    modes = forms.MODES
    supplies = {"potion": "potions", "bandage": "bandages", "gear use": "gear"}

    @property
    def items(self) -> ItemRules:
        return ItemRules({"gear": ("uses",), "weapon": ("reach",), "armor": ("stowed",), "shield": ("stowed",)})

    @property
    def verbs(self) -> tuple[type[Action], ...]:
        from rules.d4.verbs import VERBS

        return VERBS

    @property
    def cards(self) -> tuple[type[CardKind], ...]:
        from rules.d4.verbs import CARDS

        return CARDS

    @property
    def downtime_pages(self) -> tuple[Mode, ...]:
        from rules.d4 import downtime

        return downtime.PAGES

    def start(self, play: Play) -> int | None:
        return checks.call_for_initiative(play)

    def settle(self, play: Play) -> None:
        self.update_loot_card(play)
        if health.party_is_down(play.table) and not health.party_is_down(play.before):
            # An edit leaves no cards, and only an edit makes someone unconscious with no time of knock-out.
            before = play.before.combatants
            fallen = [one for one in play.table.present(Character) if one.id not in before or not before[one.id].out]
            if all(one.knocked_out_at is not None for one in fallen):
                health.PartyDownCard.leave(play)

    def is_down(self, character: Combatant) -> bool:
        return character.state != "standing"

    def can_act(self, character: Combatant) -> bool:
        assert isinstance(character, Character)
        return checks.can_act(character)

    def pass_time(self, play: Play) -> None:
        health.wake_those_due(play)

    def pass_midnight(self, play: Play) -> None:
        ability_uses.restore(play, "day", play.table.every(Character))

    def end_fight(self, play: Play) -> None:
        ability_uses.restore(play, "fight", play.table.every(Character))

    def suffer(self, play: Play, who: int, damage: int, cause: str) -> None:
        health.suffer(play, who, damage, cause)

    def give_back(self, play: Play, amount: Amount) -> str:
        return health.give_back(play, amount)

    def usual_conditions(self, table: Table, bearer: Combatant) -> list[UsualCondition]:
        return list(FOES_CONDITIONS if bearer.side == "foe" else CHARACTERS_CONDITIONS)

    def foe_moves(self, table: Table, foe: AnyFoe) -> list[FoeMove]:
        assert isinstance(foe, Foe)
        if foe.side == "ally":
            return [FoeMove("Attack", f"{foe.pool}d4", "attack"), *(FoeMove(move, "", "attack") for move in foe.moves)]
        return [FoeMove(move, "", "move", {"which": move}) for move in foe.moves]

    def veiled(self, table: Table, foe: AnyFoe) -> AnyFoe:
        """Players roll an ally's dice, so they know how many it has."""
        assert isinstance(foe, Foe)
        return Foe(name=foe.name, health=1, max_health=1, pool=foe.pool if foe.side == "ally" else 1)

    def resolve_goal(self, play: Play) -> None:
        from rules.d4 import advancement

        advancement.level_up(play)

    def edits(self, table: Table, combatant: Combatant) -> list[Edit]:
        return sheet.edits(combatant)

    def edit(self, play: Play, who: int, values: dict[str, Any]) -> None:
        sheet.edit(play, who, values)

    def character_summary(self, table: Table, character: AnyCharacter) -> Summary:
        return sheet.character_summary(table, character)

    def foe_summary(self, table: Table, foe: AnyFoe) -> Summary:
        return sheet.foe_summary(foe)

    def sheet(self, table: Table, character: AnyCharacter) -> tuple[SheetSection, ...]:
        assert isinstance(character, Character)
        return sheet.for_its_player(character)

    def item_figure(self, item: Item) -> str:
        return sheet.item_figure(item)

    def report(self, table: Table, combatant: Combatant) -> dict[str, Any]:
        return sheet.report(combatant)

    def suggestions(self, table: Table, key: str, who: int | None) -> Iterable[str]:
        character = table.combatants.get(who or 0)
        if not isinstance(character, Character):
            return ()
        return {
            "with": [weapon.name for weapon in combat.weapons(character)],
            "ability": [ability.name for ability in character.abilities],
            "item": [
                *(item.name for item in character.items),
                "gear",
                "potion",
                *(one.name for one in character.abilities),
            ],
        }.get(key, ())

    def new_foe(self, name: str, typed: Mapping[str, str]) -> AnyFoe:
        return foes.foe_with(name)

    def tactics(self) -> "Tactics":
        from rules.d4.tactics import D4Tactics

        return D4Tactics()

    def foe_form(self, form: Form) -> Action:
        return forms.add_foe(form)

    def shortcuts(self, table: Table, character: AnyCharacter) -> list[Shortcut]:
        from rules.d4 import downtime

        assert isinstance(character, Character)
        return downtime.shortcuts(table, character)

    def what_it_does(self, table: Table, bearer: Combatant, condition: Condition) -> str:
        if condition.effects == camp.BANDAGED.effects:
            return "One die more at the next rest."
        dice = f"{signed(condition.rolls)}d4 on every roll" if condition.rolls else ""
        return dotted(dice, conditions.spelled_out(replace(condition, rolls=None)))

    def urgent(self, table: Table, character: AnyCharacter) -> Offer | None:
        assert isinstance(character, Character)
        return Offer("Roll now", health.Reopen(who=character.id)) if health.owes_roll(table, character) else None

    def harm_form(self, form: Form, targets: list[Combatant]) -> tuple[Action, Action]:
        return forms.harm(form, targets)
