"""A foe's attacks, with their riders and areas (C13, C27, C28)."""

from rules.cypher.catalogue import Lasting
from rules.cypher.records import Foe, FoeAttack
from rules.refusal import Refusal
from rules.words import counted, pick


def foe_attack(foe: Foe, name: str) -> FoeAttack:
    if not name:
        return FoeAttack(name="", damage=foe.damage, pierce=foe.pierce)
    if not foe.attacks:
        raise Refusal(f"{foe.name} has no special attacks.")
    return pick(name, ((attack.name, attack) for attack in foe.attacks), f"attack of {foe.name} called")


def rider(attack: FoeAttack) -> Lasting | None:
    return Lasting(label=attack.condition, rounds=attack.rounds) if attack.condition else None


def plain_in_words(foe: Foe) -> str:
    return f"{foe.damage} damage, ignores armor" if foe.pierce else f"{foe.damage} damage"


def in_words(attack: FoeAttack) -> str:
    """Its figures, as a stat block and a spreadsheet have them."""
    into = "" if attack.into == "might" else f" to {attack.into.capitalize()}"
    parts = [f"{attack.damage} damage{into}", f"{attack.defense.capitalize()} defense"]
    if attack.pierce:
        parts.append("ignores armor")
    if attack.ranged:
        parts.append("ranged")
    if attack.level:
        parts.append(f"level {attack.level}")
    if attack.area:
        parts.append("area")
    if attack.miss:
        parts.append(f"{attack.miss} if defended")
    if attack.track:
        parts.append(f"{counted(attack.track, 'step')} down the track")
    if attack.condition:
        length = f" for {counted(attack.rounds, 'round')}" if attack.rounds else ""
        parts.append(f"leaves {attack.condition}{length}")
    return ", ".join(parts)
