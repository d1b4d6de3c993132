"""House rules that the GM may change at any time."""

from rules.core.action import Action
from rules.core.play import Play
from rules.core.table import Character
from rules.refusal import Refusal
from rules.words import find, one_of


class Rule(Action, frozen=True, kw_only=True):
    """Change house rules: SWITCH=VALUE."""

    verb = "rule"

    extras: dict[str, str]

    def apply(self, play: Play) -> None:
        game = play.game
        if not self.extras:
            raise Refusal(f"Say which rule to change, as in {next(iter(game.switches), 'SWITCH')}=VALUE.")
        known = [*game.switches, "preset"] if game.presets else [*game.switches]
        for key, typed in self.extras.items():
            # A name that is cut short, such as 'sta', means another rule before it means the stash.
            name = find(key, ((one, one) for one in known if one != "stash")) or one_of(key, known, "house rule")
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
