"""What the editor shows of a text: its mistakes, or else a sheet and each roll's chances."""

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.games.own import pages
from gmdesk.model.sections import Sheet
from gmdesk.model.trial_character import drafted
from rules.core.scene import Scene
from rules.core.summary import Share
from rules.core.table import Table
from rules.own import reading, wording
from rules.own.definition import RollRule
from rules.own.formula import TARGET
from rules.own.game import OwnGame
from rules.own.reading import Mistake as Mistake
from rules.own.reading import Mistakes as Mistakes
from rules.own.records import Character, Foe
from rules.own.sheet import AddCharacter
from rules.own.toml_lines import lines_of
from rules.refusal import Refusal
from rules.words import dotted, listed

MOST_ROWS = 9
AROUND_A_FOES_STAT = 3


class Chart(Struct, frozen=True):
    caption: str = ""
    rows: dict[str, tuple[Share, ...]] = {}
    """By the stat and its value, such as 'Grit 2'."""


class Draft:
    def __init__(self, text: str) -> None:
        """Raises Mistakes."""
        self._definition = reading.read(text)
        self.name = self._definition.name
        self.rolls = [rule.name for rule in self._definition.rolls]
        lines = {place: line for place, line in lines_of(text).items() if len(place) == 2 and place[1] in range(200)}
        self._starts = sorted(lines.values())

    def roll_at(self, line: int) -> str:
        """The one whose text has this line, if any has."""
        begun = [name for name, start in zip(self.rolls, self._starts, strict=True) if start <= line]
        return begun[-1] if begun else ""

    def sheet(self) -> Sheet:
        """Of a character with every stat at its start."""
        scene = drafted(Scene(OwnGame(self._definition), Table()), AddCharacter(name=""))
        return pages.sheet(scene, scene.actor_as(Character))

    def chart(self, roll: str) -> Chart:
        rule = self._definition.roll_named(roll)
        known = self._definition.stats_of(rule.by == "foe")
        named = [name.key for formula in (rule.dice, rule.against) if formula for name in formula.names]
        key = next((rule.stats[0] if one == "stat" else one for one in named if one == "stat" or one in known), "")
        roller = Foe(name="", health=1, max_health=1) if rule.by == "foe" else Character(name="")
        rollers = {"Anyone": roller}
        if key:
            rollers = {
                f"{known[key].name} {value}": replace(roller, stats={key: value}) for value in self._values(rule, key)
            }
        try:
            rows = {
                label: wording.usual_plan(self._definition, rule, one, next(iter(rule.stats), "")).throw.shares()
                for label, one in rollers.items()
            }
        except Refusal as refusal:
            return Chart(str(refusal))
        return Chart(dotted(wording.dice(self._definition, rule), self._assumed(rule)), rows)

    def _values(self, rule: RollRule, key: str) -> list[int]:
        stat = self._definition.stats_of(rule.by == "foe")[key]
        if rule.by == "foe":
            return list(range(stat.start - AROUND_A_FOES_STAT, stat.start + AROUND_A_FOES_STAT + 1))
        steps = min(stat.most - stat.least, MOST_ROWS - 1)
        return [stat.least + (stat.most - stat.least) * step // max(steps, 1) for step in range(steps + 1)]

    def _assumed(self, rule: RollRule) -> str:
        theirs = self._definition.stats_of((rule.by == "foe") == (rule.target == "friend"))
        known = rule.asks | {TARGET + key: stat for key, stat in theirs.items()}
        usual = [f"{stat.name} {stat.start}" for key, stat in known.items() if key in rule.deciding_keys]
        return f"at the usual {listed(usual)}" if usual else ""
