"""The fields that several of the tray's pages share."""

from typing import Any

from rules.core.form import Choice, Form
from rules.core.scene import Scene
from rules.cypher.catalogue import POOLS, SIZES, Ability, Pool
from rules.cypher.character import effort, skills
from rules.cypher.foe_attacks import foe_attack, in_words
from rules.cypher.records import Character, Foe
from rules.cypher.rolls import helping
from rules.cypher.rolls.planning import ask_assets_and_bonus
from rules.words import signed, spaced

# The rules work these out themselves. Any other circumstance that an effect names becomes a toggle.
_KNOWN = {
    *("attack", "defense", "check", "melee", "ranged", "bow", "finesse", "unready", "effort", "armored", "unarmored"),
    *("immediate", "short", "long", *POOLS, *SIZES, *skills.COMMON, *skills.AUTOMATIC),
}


def _toggles(character: Character, kind: str) -> list[str]:
    other_kinds = {"attack", "defense", "check", "initiative"} - {kind}
    relevant = [effect for _, effect in character.effects() if other_kinds.isdisjoint(effect.when)]
    named = (word for effect in relevant for need in effect.when for word in need.split("|"))
    known = _KNOWN | set(skills.named_in(character))
    return list(dict.fromkeys(word for word in named if word not in known and "=" not in word))


def ask_aids(form: Form, scene: Scene, character: Character, kind: str) -> dict[str, Any]:
    """The fields that every roll shares, as keys of its action."""
    when = tuple(word for word in _toggles(character, kind) if form.toggle(word, spaced(word).capitalize()))
    has_knack = character.having("knack") and not character.knack_used
    knack = bool(has_knack) and form.toggle("knack", "As if trained", hint="Once between recoveries")
    promised = helping.promised(scene.table, character)
    friends = [one for one in helping.able_helpers(scene.table, character) if one is not promised]
    helpers = [Choice("", promised.name if promised else "No help"), *(Choice(one.name, one.name) for one in friends)]
    if not form.for_players:
        helpers += [Choice("yes", "Someone"), Choice("trained", "An expert")]
    helper = form.choose_someone("help", "Help", helpers)
    aids = {"when": when, "knack": knack, "help": helper, **ask_assets_and_bonus(form)}
    form.mark_rare(*_toggles(character, kind), "knack", "help", "assets", "bonus")
    return aids


def ask_skill(form: Form, character: Character) -> str:
    def label(skill: str) -> str:
        total = sum(amount for amount, _ in skills.standing(character, skill))
        name = spaced(skill).capitalize()
        return f"{name} {signed(total)}" if total else name

    own = [skill for skill in skills.named_in(character) if skill != "initiative"]
    choices = [Choice(skill, label(skill)) for skill in dict.fromkeys([*sorted(own), *sorted(skills.COMMON)])]
    return form.choose("skill", "Skill", [Choice("", "None"), *choices], menu=True)


def ask_ally_bonus(form: Form) -> dict[str, Any]:
    form.new_row()
    return {"bonus": form.number("bonus", "Bonus", 0, -30, 30, gm_only=True)}


def ask_foes_attack(form: Form, key: str, foe: Foe, armor: int) -> str:
    """Each button has the damage that the preview will show for it."""
    if not foe.attacks:
        return ""
    choices = []
    for one in (foe_attack(foe, ""), *foe.attacks):
        armored = not one.pierce and (one.into == "might" or key == "weapon")
        damage = max(one.damage - armor, 0) if armored else one.damage
        choices.append(Choice(one.name, f"{one.name or 'Plain'} · {damage}", in_words(one)))
    return form.choose(key, "Attack", choices, menu=True, gm_only=True)


def ask_pool_effort(form: Form, scene: Scene, character: Character, pool: Pool, ability: Ability | None = None) -> int:
    return effort.ask(form, effort.Spending(character=character, switches=scene.switches, pool=pool, ability=ability))
