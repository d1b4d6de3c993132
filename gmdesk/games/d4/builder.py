"""Making a d4 character on one screen."""

from random import Random
from typing import Literal, get_args

from gmdesk.games.builder_form import BuilderForm
from gmdesk.games.party import free_name
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Scene
from rules.d4.creation import AddCharacter, FirstChoice, SecondChoice, ThirdChoice
from rules.d4.records import MAX_STAT, STATS
from rules.words import counted

CONCEPTS = (
    "Runaway temple cook",
    "Retired siege engineer",
    "Smuggler of rare seeds",
    "Knight of a drowned order",
    "Mapmaker who is always lost",
    "Grave robber with a conscience",
    "Travelling tooth puller",
    "Heir to one goat",
)
WEAPONS = {
    "melee": ("Axe", "Spear", "Cudgel", "Longsword"),
    "ranged": ("Sling", "Shortbow", "Crossbow", "Javelins"),
    "finesse": ("Foil", "Whip", "Stiletto"),
}
_ROLLS = {"melee": "Rolls Forceful", "ranged": "Rolls Agile", "finesse": "A melee weapon that rolls Agile"}


def _other(weapon: str) -> Literal["melee", "ranged"]:
    return "melee" if weapon == "ranged" else "ranged"


def ask(form: Form, scene: Scene) -> Action:
    name, player = form.text("name", "Name"), form.text("player", "Player")
    form.new_row()
    concept = form.text("concept", "Concept", hint="Who they are, in a few words")
    form.say("The starting kit", "caption")
    weapon = form.word("weapon", "Weapon", get_args(FirstChoice))
    weapon_name = form.text("weapon_name", "called", hint=WEAPONS[weapon][0]) or WEAPONS[weapon][0]
    form.say(f"{_ROLLS[weapon]}.")
    seconds = {"weapon": f"A {_other(weapon)} weapon"}
    second = form.word("second", "And", get_args(SecondChoice), labels=seconds)
    hint = WEAPONS[_other(weapon)][0] if second == "weapon" else "Leather coat"
    second_name = form.text("second_name", "called", hint=hint) or hint
    form.new_row()
    third = form.word("third", "And", get_args(ThirdChoice), labels={"gear": "Adventuring Gear"})
    form.say("Stats", "caption")
    stats, levels = {}, [Choice(str(level), str(level)) for level in range(1, MAX_STAT + 1)]
    for stat in STATS:
        stats[str(stat)] = int(form.choose(stat, stat.capitalize(), levels))
        form.new_row()
    raises = counted(sum(stats.values()) - len(STATS), "raise")
    form.say(f"{raises} so far. By the rules each stat starts at 1; raise them if your table grants it.")
    return AddCharacter(
        name=name,
        player=player,
        concept=concept,
        weapon=weapon,
        weapon_name=weapon_name,
        second=second,
        second_name=second_name,
        third=third,
        **stats,
    )


def surprise(scene: Scene, random: Random) -> dict[str, str]:
    """Picks for `ask` that make a legal character."""
    weapon, second = random.choice(get_args(FirstChoice)), random.choice(get_args(SecondChoice))
    return {
        "name": free_name(scene, random),
        "concept": random.choice(CONCEPTS),
        "weapon": weapon,
        "weapon_name": random.choice(WEAPONS[weapon]),
        "second": second,
        "second_name": random.choice(WEAPONS[_other(weapon)]) if second == "weapon" else "",
        "third": random.choice(get_args(ThirdChoice)),
    }


FORM = BuilderForm(ask, surprise)
