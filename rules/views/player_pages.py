"""The pages that players have in every game: moving, handing over, and ending their turn."""

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Mode, Scene
from rules.core.table import Character, Combatant, Table
from rules.game import Game
from rules.refusal import Refusal
from rules.shared import fight, roster
from rules.shared.belongings import items
from rules.words import dotted


def _able(scene: Scene) -> Combatant:
    actor = scene.actor_as(Combatant)
    if actor.out:
        raise Refusal(f"{actor.name} is {actor.state} and cannot act.")
    return actor


def _way(table: Table, mover: Combatant, step: int) -> Choice:
    """A neighbouring zone, named after the nearest who stands that way: a foe if there is one."""
    ahead = [one for one in table.order() if not one.out and (one.zone - mover.zone) * step > 0]
    ahead.sort(key=lambda one: (one.side != "foe", abs(one.zone - mover.zone)))
    onward = "Go on ahead" if step > 0 else "Fall back"
    return Choice(str(mover.zone + step), f"Toward {ahead[0].name}" if ahead else onward)


def _move(form: Form, scene: Scene, game: Game) -> Action:
    mover = _able(scene)
    ways = [_way(scene.table, mover, step) for step in (-1, 1)]
    foes = sorted(scene.table.standing_foes(), key=lambda foe: abs(foe.zone - mover.zone))
    usual = ways[0] if foes and foes[0].zone < mover.zone else ways[1]
    zone = form.choose("zone", "Move", ways, usual.value)
    if form.picks.get("zone", zone) != zone:
        raise Refusal("A move takes you to the next zone, and no further.")
    return game.move_to(mover.id, int(zone))


def _give(form: Form, scene: Scene) -> Action:
    giver = scene.table.get(_able(scene).id, Character)
    roster.require_present(giver)
    held = {supply: getattr(giver, key) for supply, key in scene.game.supplies.items() if getattr(giver, key) > 0}
    choices = [Choice(f"supply {supply}", dotted(supply.capitalize(), str(count))) for supply, count in held.items()]
    choices += [Choice(f"item {item.name}", item.name, item.text) for item in giver.items]
    others = [other for other in scene.table.present(Character) if other is not giver]
    if not choices:
        raise Refusal(f"{giver.name} has nothing to hand over.")
    if not others:
        raise Refusal("There is nobody else to take it.")
    chosen = form.choose("what", "Give", choices, menu=len(choices) > 5)
    form.new_row()
    taker = form.someone("to", "To", others)
    if form.picks.get("what", chosen) != chosen:
        raise Refusal(f"{giver.name} no longer has that: choose something else.")
    kind, _, name = chosen.partition(" ")
    if kind == "supply":
        return items.GiveSupply(who=giver.id, supply=name, to=taker.id)
    return items.Give(who=giver.id, item=name, to=taker.id)


def _done(form: Form, scene: Scene) -> Action:
    return fight.Done(who=scene.actor_as(Character).id)


MOVE = "go"
GIVE = Mode("give", "Give", _give, button="Hand it over")
DONE = Mode("done", "Done", _done, button="End my turn")


def every(game: Game) -> tuple[Mode, ...]:
    *own, free_roll = game.player_pages
    if game.distances:
        own.append(Mode(MOVE, "Move", lambda form, scene: _move(form, scene, game), for_allies=True, button="Move"))
    return (*own, GIVE, free_roll, DONE)


def open_to(game: Game, table: Table, actor: Combatant) -> tuple[Mode, ...]:
    """A foe has none, an ally only those in which a player rolls for it, and only whoever is up has Done."""
    if actor.side == "pc":
        return tuple(mode for mode in every(game) if mode is not DONE or actor is table.active)
    if actor.side == "ally" and not actor.out:
        return tuple(mode for mode in every(game) if mode.for_allies)
    return ()


def offered_to(game: Game, table: Table, actor: Combatant) -> tuple[Mode, ...]:
    """Without those that could only say that there is no foe in sight."""
    pages = open_to(game, table, actor)
    if pages and not table.standing_foes():
        return tuple(mode for mode in pages if not mode.against_foe)
    return pages
