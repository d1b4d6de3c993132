"""A game from a file, as the shared rules and widgets see it."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.form import Form
from rules.core.log import Amount
from rules.core.play import Play
from rules.core.summary import Edit, FoeMove, Meter, SheetEntry, SheetSection, Summary, UsualCondition
from rules.core.switch import Switch
from rules.core.table import Character as AnyCharacter
from rules.core.table import Combatant, Table
from rules.core.table import Foe as AnyFoe
from rules.core.tactics import Tactics
from rules.game import Game
from rules.own import forms, reading, records, resolving, rolls, sheet, wording
from rules.own.definition import FOES_HEALTH, Definition
from rules.own.formula import TARGET
from rules.own.records import Character, Foe, HasDefinition
from rules.shared import conditions, meters
from rules.shared.belongings import loot
from rules.shared.belongings.holders import STASH_SWITCH
from rules.words import slug

_CONDITIONS = (
    UsualCondition("hindered", "−1 on rolls.", rolls=-1),
    UsualCondition("helped", "+1 on rolls.", rolls=1),
    UsualCondition("burning", "Takes 1 as each of their turns begins.", damage=1),
    UsualCondition("stunned", "Loses their turns.", skip=True),
)


class OwnGame(Game, HasDefinition):
    id = "own"
    character = Character
    foe = Foe
    public_fields = ("stats", "meters", "maxima", "rolled")
    verbs = (rolls.Try, rolls.Call, sheet.Damage, sheet.Heal, sheet.AddCharacter, sheet.AddFoe, sheet.Use)
    cards = (rolls.InitiativeCard, rolls.CallCard, resolving.ChoiceCard, resolving.EffectsCard, loot.LootCard)
    call_form = staticmethod(forms.call)
    switches = {
        "show_difficulty": Switch(
            "Difficulties on the player screen",
            {"no": "Players are not shown the difficulty or odds against a foe.", "yes": "Players see both."},
        ),
        "stash": STASH_SWITCH,
    }

    def __init__(self, definition: Definition) -> None:
        self.definition, self.title, self.blurb = definition, definition.name, definition.text
        self.modes = forms.modes(definition)
        self._rolls: dict[tuple[int, ...], tuple[SheetEntry, ...]] = {}
        """That part of a sheet, by the stats. Its odds are too slow to work out for every phone after every roll."""

    def as_played_at(self, table: Table) -> Game:
        return OwnGame(reading.read(table.game_file))

    def start(self, play: Play) -> int | None:
        return rolls.call_for_initiative(play)

    def arrive(self, play: Play, who: int, distance: str) -> None:
        fight = play.table.fight
        if fight and not play.table.round and self.definition.with_role("initiative"):
            rolls.roll_foes_initiative(play, play.table.get(who, Foe))

    def settle(self, play: Play) -> None:
        self.update_loot_card(play)

    def recount(self, play: Play, who: int) -> None:
        if isinstance(character := play.table.combatants[who], Character):
            records.recount(play, self.definition, character)

    def give_back(self, play: Play, amount: Amount) -> str:
        """A line from before a meter was renamed has its old key."""
        if amount.key not in self.definition.meters:
            renamed = {meter.was: key for key, meter in self.definition.meters.items()}
            amount = replace(amount, key=renamed.get(amount.key, amount.key))
        return meters.give_back(play, amount, sheet.meters_of(self.definition, play.table.get(amount.who, Character)))

    def usual_conditions(self, table: Table, bearer: Combatant) -> list[UsualCondition]:
        """Those that the game's rolls leave, and then some that any game can use."""
        left = (effects.leaves for rule in self.definition.rolls for effects in rule.effects)
        own = {
            one.label: UsualCondition(
                one.label, conditions.spelled_out(one) or "Only a reminder.", one.rolls, one.damage, one.skips
            )
            for one in left
            if one
        }
        return [*own.values(), *(one for one in _CONDITIONS if one.label not in own)]

    def edits(self, table: Table, combatant: Combatant) -> list[Edit]:
        return sheet.edits(self.definition, combatant)

    def edit(self, play: Play, who: int, values: dict[str, Any]) -> None:
        sheet.edit(play, who, values)

    def character_summary(self, table: Table, character: AnyCharacter) -> Summary:
        assert isinstance(character, Character)
        return sheet.summary(self.definition, character)

    def foe_summary(self, table: Table, foe: AnyFoe) -> Summary:
        health = Meter(FOES_HEALTH, "Health", foe.health, foe.max_health, counted=foe.max_health <= sheet.MOST_COUNTED)
        return Summary(subtitle=sheet.stats_in_words(self.definition, foe), meters=(health,))

    def new_foe(self, name: str, typed: Mapping[str, str]) -> AnyFoe:
        return sheet.usual_foe(self.definition, name)

    def foe_form(self, form: Form) -> Action:
        return forms.add_foe(form, self.definition)

    def harm_form(self, form: Form, targets: list[Combatant]) -> tuple[Action, Action]:
        return forms.harm(form, self.definition, targets)

    def foe_moves(self, table: Table, foe: AnyFoe) -> list[FoeMove]:
        moves = []
        for rule in forms.foes_rolls(self.definition):
            page = forms.page_of(rule) if foe.side == "ally" else "move"
            moves.append(FoeMove(rule.name, wording.dice(self.definition, rule), page, {"roll": rule.name}))
        return moves

    def veiled(self, table: Table, foe: AnyFoe) -> AnyFoe:
        """Where the GM shows difficulties, it has the stats that decide a character's roll."""
        shown = set()
        if self.switch(table, "show_difficulty") == "yes":
            shown = {key for rule in self.definition.rolls if rule.by != "foe" for key in rule.deciding_keys}
        stats = {key: value for key, value in records.stats_of(self.definition, foe).items() if TARGET + key in shown}
        return Foe(name=foe.name, health=1, max_health=1, stats=stats)

    def sheet(self, table: Table, character: AnyCharacter) -> tuple[SheetSection, ...]:
        assert isinstance(character, Character)
        definition, stats = self.definition, records.stats_of(self.definition, character)
        figures = [
            SheetEntry(one.label, f"{one.value} of {one.most}") for one in sheet.meters_of(definition, character)
        ]
        figures += [SheetEntry(definition.stats[key].name, str(value)) for key, value in stats.items()]
        if (values := tuple(stats.values())) not in self._rolls:
            self._rolls[values] = tuple(
                SheetEntry(
                    rule.name,
                    wording.chance_of_success(definition, rule, character),
                    wording.whole_rule(definition, rule, for_players=True),
                )
                for rule in definition.rolls
                if rule.is_made_by(foe=False)
            )
        return SheetSection("Figures", tuple(figures)), SheetSection("Rolls", self._rolls[values])

    def report(self, table: Table, combatant: Combatant) -> dict[str, Any]:
        return sheet.report(self.definition, combatant)

    def suggestions(self, table: Table, key: str, who: int | None) -> Iterable[str]:
        definition, one = self.definition, table.combatants.get(who or 0)
        return {
            "roll": [slug(rule.name) for rule in definition.rolls if rule.is_made_by(isinstance(one, Foe))],
            "stat": list(definition.stats_of(isinstance(one, Foe))),
            "meter": list(definition.meters),
            "item": [item.name for item in one.items] if isinstance(one, Character) else [],
        }.get(key, ())

    def tactics(self) -> Tactics:
        from rules.own.tactics import OwnTactics

        return OwnTactics(self.definition)
