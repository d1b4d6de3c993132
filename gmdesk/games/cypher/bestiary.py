"""How a Cypher foe is listed and described, and the form for its attacks."""

from gmdesk.model.foe_listing import FoeListing
from gmdesk.model.sections import Entry
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.cypher.catalogue import POOLS
from rules.cypher.character.skills import STEP
from rules.cypher.foe_attacks import in_words, plain_in_words
from rules.cypher.records import Foe, FoeAttack
from rules.shared.conditions import MAX_ROUNDS
from rules.words import MAX_NUMBER, dotted


def scale(foe: Foe) -> int:
    return foe.level


def figures(foe: Foe) -> str:
    return dotted(f"level {foe.level}", f"health {foe.max_health}")


def threats(foe: Foe) -> tuple[Entry, ...]:
    tasks = {"to hit": foe.defense_level, "to avoid": foe.attack_level, "for initiative": foe.initiative_level}
    tasks |= {f"for its {pool.capitalize()} defense": getattr(foe, f"{pool}_defense_level") for pool in POOLS}
    others = [f"{STEP * level} {task}" for task, level in tasks.items() if level]
    return (
        Entry("Difficulty", dotted(str(STEP * foe.level), *others)),
        *([Entry("Armor", str(foe.armor))] if foe.armor else []),
        Entry("Plain attack", plain_in_words(foe)),
        *(Entry(attack.name, in_words(attack)) for attack in foe.attacks),
    )


def attacks_form(form: Form, foe: Foe) -> Action:
    from rules.cypher.foes import MAX_LEVEL, Arm

    known = {attack.name: attack for attack in foe.attacks}
    choices = [Choice("", "A new attack"), *(Choice(name, name) for name in known)]
    old = known.get(form.choose("which", "Attack", choices, menu=True) if known else "")
    if old and form.toggle("remove", "Remove it"):
        return Arm(foe=foe.id, attack=old.name, remove=True)
    form.new_row()
    now = old or FoeAttack(name=form.text("name", "Name", hint="Venomous bite"), damage=foe.damage)
    # Each attack has keys of its own, so that choosing another shows its figures.
    key = f" {old.name}" if old else ""
    form.new_row()
    damage = form.number(f"damage{key}", "Damage", now.damage, 0, MAX_NUMBER)
    level = form.number(f"level{key}", "Level", now.level or 0, 0, MAX_LEVEL, zero="usual")
    ranged = form.toggle(f"ranged{key}", "Ranged", now.ranged)
    pierce = form.toggle(f"pierce{key}", "Ignores armor", now.pierce)
    form.new_row()
    defense = form.word(f"defense{key}", "Defense", POOLS, now.defense)
    form.new_row()
    into = form.word(f"into{key}", "Harms", POOLS, now.into)
    form.new_row()
    area = form.toggle(f"area{key}", "Strikes an area", now.area)
    miss = form.number(f"miss{key}", "Damage if defended", now.miss, 0, MAX_NUMBER) if area or now.miss else 0
    form.say("On a failed defense", "caption")
    condition = form.text(f"condition{key}", "Leaves", now.condition, hint="dazed, stunned, prone, pinned…")
    rounds = form.number(f"rounds{key}", "Rounds", now.rounds or 0, 0, MAX_ROUNDS, zero="until cleared")
    form.new_row()
    return Arm(
        foe=foe.id,
        attack=now.name,
        damage=damage,
        defense=defense,
        into=into,
        ranged=ranged,
        level=level or None,
        area=area,
        miss=miss,
        pierce=pierce,
        condition=condition,
        rounds=rounds if condition and rounds else None,
        track=form.number(f"track{key}", "Steps down the track", now.track, 0, len(POOLS)),
    )


LISTING = FoeListing(scale_name="Level", scale=scale, figures=figures, threats=threats, attacks_form=attacks_form)
