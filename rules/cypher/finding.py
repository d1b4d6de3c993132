"""Finding a cypher (C30)."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Protocol, cast

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.log import Wording
from rules.core.play import GameRules, Play
from rules.core.scene import Scene
from rules.core.table import Item
from rules.dice.faces import told
from rules.refusal import Refusal
from rules.shared.belongings import holders, items
from rules.shared.belongings.holders import Holder
from rules.words import dotted, listed, mark, pick

REAL_DICE = (4, 6, 8, 10, 12, 20)


class _WithCyphers(Protocol):
    def cyphers(self) -> Sequence[Item]: ...


def findable(game: GameRules) -> Sequence[Item]:
    return cast(_WithCyphers, game).cyphers()


def dice_for(count: int) -> tuple[int, ...]:
    """The sides of the dice that choose one of so many: two real ones, if that comes out even."""
    pairs = combinations_with_replacement(REAL_DICE, 2)
    return next((pair for pair in pairs if pair[0] * pair[1] == count), (count,))


class FindCypher(Action, frozen=True, kw_only=True):
    """Draw a cypher (or name one, with cypher=), roll its level, and give it unidentified."""

    verb = "find"
    words = ("who",)

    who: Holder
    cypher: str = ""

    def apply(self, play: Play) -> None:
        finder = items.held(play, self.who)
        drawn, working = self._drawn(play)
        found = items.receive(play, self.who, replace(items.with_level_rolled(play, drawn), unidentified=True))
        deed = f"{finder.mention} finds" if finder.is_character else f"{finder.name} gains"
        text = f"{deed} a cypher: {mark(found.name, 'accent')}, level {found.level or 'unknown'}."
        detail = dotted(
            "unidentified", working, f"level {drawn.level}" if drawn.level != found.level else "", found.text
        )
        if finder.secret:
            play.confide(text, detail)
        else:
            play.announce(text, detail, public=Wording(f"{deed} {found.told}."), kind="story")
            play.add_fact(holders.found(play.table, self.who, things=[found.told]))

    def _drawn(self, play: Play) -> tuple[Item, str]:
        cyphers = findable(play.game)
        if not cyphers:
            raise Refusal("There are no cyphers to draw from.")
        if self.cypher:
            return pick(self.cypher, ((cypher.name, cypher) for cypher in cyphers), "cypher called"), ""
        dice = [play.dice.several(1, sides)[0] for sides in dice_for(len(cyphers))]
        place = 0
        for die in dice:
            place = place * die.sides + die.face - 1
        return cyphers[place], told(dice, play.dice.typed)

    @property
    def label(self) -> str:
        return "finding a cypher"


def ask(form: Form, scene: Scene, who: int) -> Action:
    known = {cypher.name: cypher for cypher in findable(scene.game)}
    choices = [Choice("", f"Any of {len(known):,}"), *(Choice(name, name) for name in sorted(known))]
    name = form.choose("cypher", "Cypher", choices, menu=True)
    if name:
        form.say(dotted(f"Level {known[name].level}", known[name].text))
    else:
        choosing = listed(f"a d{sides}" for sides in dice_for(len(known)))
        form.say(f"It takes {choosing} to choose one, and then the dice of its level. It is found unidentified.")
    return FindCypher(who=who, cypher=name)
