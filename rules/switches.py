"""House rules that the GM may change at any time."""

from msgspec import Struct

from rules.action import Action
from rules.play import Play
from rules.refusal import Refusal
from rules.table import Character
from rules.words import one_of


class Switch(Struct, frozen=True):
    title: str
    values: dict[str, str]
    """Each value with its meaning in plain words; the first is the default."""

    @property
    def default(self) -> str:
        return next(iter(self.values))


class Rule(Action, frozen=True, kw_only=True):
    """Change house rules: SWITCH=VALUE."""

    verb = "rule"

    extras: dict[str, str]

    def apply(self, play: Play) -> None:
        game = play.game
        if not self.extras:
            raise Refusal(f"Say which rule to change, as in {next(iter(game.switches))}=VALUE.")
        for key, typed in self.extras.items():
            name = one_of(key, [*game.switches, *["preset"] * bool(game.presets)], "house rule")
            if name == "preset":
                values = game.presets[one_of(typed, game.presets, "preset")]
            else:
                values = {name: one_of(typed, game.switches[name].values, f"value of {name} called")}
            play.change(switches={**play.table.switches, **values})
            for changed, value in values.items():
                switch = game.switches[changed]
                play.announce(f"House rule: {switch.title.lower()}.", switch.values[value])
        for character in play.table.every(Character):
            game.recount(play, character.id)

    @property
    def label(self) -> str:
        return "house rule"
