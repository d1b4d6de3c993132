"""Forms for the actions that every game shares."""

from rules.core.action import Action, Offer
from rules.core.form import Choice, Form
from rules.core.scene import Scene
from rules.core.summary import Edit, UsualCondition
from rules.core.table import Character, Combatant
from rules.refusal import Refusal
from rules.shared import clock, conditions, editing, fight
from rules.shared.belongings import items
from rules.words import MAX_NUMBER, folded


def changes(form: Form, fields: list[Edit]) -> dict[str, str]:
    """Only the touched fields, so that play can go on meanwhile."""
    changed = {}
    for field in fields:
        value: int | str
        if field.choices:
            value = form.word(field.key, field.label, field.choices, str(field.value), menu=True)
        elif isinstance(field.value, int):
            value = form.number(field.key, field.label, field.value, field.low, MAX_NUMBER, zero=field.zero)
        else:
            form.new_row()
            value = form.text(field.key, field.label, field.value, prose=field.prose)
            form.new_row()
        if value != field.value:
            changed[field.key] = str(value)
    return changed


def edit(form: Form, scene: Scene, who: int, keys: tuple[str, ...] = ()) -> Action:
    """All fields, or those with these keys."""
    fields = editing.edits(scene.game, scene.table, scene.table.get(who, Combatant))
    if not (changed := changes(form, [field for field in fields if not keys or field.key in keys])):
        raise Refusal("Nothing has been changed yet.")
    return editing.Set(who=who, extras=changed | _lowered_too(form, fields, changed))


def _lowered_too(form: Form, fields: list[Edit], changed: dict[str, str]) -> dict[str, str]:
    """Offers to bring down each value that would be left above its new maximum."""
    lowered = {}
    for field in fields:
        most = changed.get(f"max_{field.key}")
        if most and field.key not in changed and int(most) < int(field.value):
            form.new_row()
            if form.toggle(f"lower {field.key}", f"Lower {field.label} from {field.value} to {most} too", True):
                lowered[field.key] = most
    return lowered


def mark(form: Form, scene: Scene, who: tuple[int, ...]) -> Action:
    """One from a list that says what each does, or one that the GM makes up."""
    known = {one.label: one for one in scene.game.usual_conditions(scene.table, scene.table.get(who[0], Combatant))}
    typed = form.text("text", "Condition", hint="Pick one below, or type your own")
    form.new_row()
    usual = known.get(folded(typed))
    if known and not typed:
        usual = known[form.choose("usual", "", [Choice(one.label, one.label, one.meaning) for one in known.values()])]
    if usual:
        form.say(usual.meaning)
    else:
        rolls = form.number("rolls", "On rolls", 0, -conditions.MOST_ON_ROLLS, conditions.MOST_ON_ROLLS)
        damage = form.number("damage", "Damage each turn", 0, 0, MAX_NUMBER)
        usual = UsualCondition(typed, "", rolls or None, damage, form.toggle("skip", "Loses turns") or None)
        form.new_row()
    lengths = [Choice("", "Until cleared"), *(Choice(str(rounds), str(rounds)) for rounds in (1, 2, 3, 4, 5, 10))]
    rounds = form.choose("rounds", "Rounds", lengths)
    form.new_row()
    return conditions.Mark(
        who=who,
        text=typed or usual.label,
        rounds=int(rounds) if rounds else None,
        hidden=form.toggle("hidden", "Hidden from players"),
        rolls=usual.rolls,
        damage=usual.damage,
        skip=usual.skip,
    )


def initiative(form: Form, scene: Scene, who: int) -> Action:
    now = scene.table.fight.initiative.get(who, 0) if scene.table.fight else 0
    return fight.SetInitiative(who=who, total=form.number("total", "Initiative", now, -99, 99))


def wait(form: Form) -> Action:
    hours = form.number("hours", "Hours", 0, 0, 9999)
    return clock.Wait(minutes=hours * clock.HOUR + form.number("minutes", "Minutes", 0 if hours else 10, 0, 9999))


def set_clock(form: Form, scene: Scene) -> Action:
    day, minutes = divmod(scene.table.clock + clock.DAWN, clock.DAY)
    day = form.number("day", "Day", day + 1, 1, MAX_NUMBER // clock.DAY) - 1
    hour = form.number("hour", "Hour", minutes // clock.HOUR, 0, 23)
    minute = form.number("minute", "Minute", minutes % clock.HOUR, 0, 59)
    return clock.SetClock(minutes=max(day * clock.DAY + hour * clock.HOUR + minute - clock.DAWN, 0))


def condition_offers(combatant: Combatant) -> list[Offer]:
    offers = []
    for condition in combatant.conditions:
        who, label, hidden = combatant.id, condition.label, condition.hidden
        offers.append(
            Offer(f"{'End' if condition.ability else 'Clear'} {label}", conditions.Clear(who=who, condition=label))
        )
        disclose = conditions.Disclose(who=who, condition=label, hidden=not hidden)
        offers.append(Offer(f"Show {label} to players" if hidden else f"Hide {label} from players", disclose))
    return offers


def item_offers(combatant: Combatant) -> list[Offer]:
    offers = []
    for item in combatant.items if isinstance(combatant, Character) else ():
        if item.unidentified:
            offers.append(Offer(f"Identify {item.name}", items.identify(combatant.id, item)))
        if item.broken or item.out_of_ammo:
            verb = "Repair" if item.broken else "Restock"
            offers.append(Offer(f"{verb} {item.name}", items.Repair(who=combatant.id, item=item.name)))
        elif not item.unbreakable:
            offers.append(Offer(f"Break {item.name}", items.Break(who=combatant.id, item=item.name)))
    return offers
