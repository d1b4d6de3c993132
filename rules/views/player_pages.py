"""The pages that players have in every game: moving, handing over, paying, the stash, and ending their turn."""

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.play import unidentified_count
from rules.core.scene import Mode, Scene
from rules.core.table import Character, Combatant, Table
from rules.game import Game
from rules.refusal import Refusal
from rules.shared import distance, fight, roster
from rules.shared.belongings import holders, items, money
from rules.shared.belongings.holders import STASH, Holding
from rules.words import dotted

ONLY_THE_GM = "Ask the GM to hand over what is unidentified."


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


def _cross_the_map(form: Form, table: Table, game: Game, mover: Combatant) -> Action:
    others = [one for one in table.order() if one is not mover and not one.out and distance.is_measured(table, one)]
    if not others:
        raise Refusal("Drag the token on the map to move.")
    nearest = min(others, key=lambda one: (one.side != "foe", distance.between(table, mover, one)))
    away = form.word("way", "Move", ("toward", "away"), labels={"away": "Away from"}) == "away"
    return game.move_by(mover.id, form.someone("other", "", others, nearest.id).id, away=away)


def _move(form: Form, scene: Scene, game: Game) -> Action:
    mover = _able(scene)
    if distance.is_measured(scene.table, mover):
        return _cross_the_map(form, scene.table, game, mover)
    ways = [_way(scene.table, mover, step) for step in (-1, 1)]
    foes = sorted(scene.table.standing_foes(), key=lambda foe: abs(foe.zone - mover.zone))
    usual = ways[0] if foes and foes[0].zone < mover.zone else ways[1]
    zone = form.choose("zone", "Move", ways, usual.value)
    if form.picks.get("zone", zone) != zone:
        raise Refusal("A move takes you to the next zone, and no further.")
    return game.move_to(mover.id, int(zone))


def _stash_is_open(table: Table) -> bool:
    return table.switches.get("stash") != "gm"


def _holder(scene: Scene) -> Holding:
    character = scene.table.get(_able(scene).id, Character)
    roster.require_present(character)
    return holders.holding(scene.game, scene.table, character.id)


def _things(holder: Holding) -> list[Choice]:
    supplies = holder.supplies.items()
    choices = [Choice(f"supply {supply}", dotted(supply.capitalize(), str(count))) for supply, count in supplies]
    return choices + [Choice(f"item {item.name}", item.name, item.text) for item in holder.items]


def _choose_thing(form: Form, scene: Scene, holder: Holding, verb: str, choices: list[Choice], if_none: str) -> str:
    """What is unidentified is not on the players' table, so they cannot pick it."""
    has_unidentified = unidentified_count(scene.table, holder.id) > 0
    if not choices:
        raise Refusal(ONLY_THE_GM if has_unidentified else if_none)
    chosen = form.choose("what", verb, choices, menu=len(choices) > 5)
    form.new_row()
    if has_unidentified:
        form.say(ONLY_THE_GM)
    return chosen


def _hand_over(giver: int, thing: str, taker: int) -> Action:
    kind, _, name = thing.partition(" ")
    if kind == "supply":
        return items.GiveSupply(who=giver, supply=name, to=taker)
    return items.Give(who=giver, item=name, to=taker)


def _taker(form: Form, scene: Scene, *first: Choice) -> int | None:
    """Another character, or the stash. None for one of the `first` choices."""
    others = {form.key_of(one): one for one in scene.table.present(Character) if one.id != scene.actor}
    choices = [*first, *(Choice(key, one.name) for key, one in others.items())]
    if _stash_is_open(scene.table):
        choices.append(Choice("stash", "The stash"))
    if not choices:
        raise Refusal("There is nobody else to take it.")
    chosen = form.choose_someone("to", "To", choices)
    if chosen == "stash":
        return STASH
    return others[chosen].id if chosen in others else None


def _give(form: Form, scene: Scene) -> Action:
    giver = _holder(scene)
    chosen = _choose_thing(form, scene, giver, "Give", _things(giver), f"{giver.name} has nothing to hand over.")
    taker = _taker(form, scene)
    assert taker
    return _hand_over(giver.id, chosen, taker)


def _amount(form: Form, scene: Scene, holder: Holding) -> int:
    return form.number("amount", scene.table.currency.capitalize(), 1, 1, holder.money)


def _pay(form: Form, scene: Scene) -> Action:
    payer = _holder(scene)
    if not payer.money:
        raise Refusal(f"{payer.name} has no {scene.table.currency}.")
    form.say(f"{payer.name} has {money.in_words(scene.table, payer.money)}.")
    amount = _amount(form, scene, payer)
    form.new_row()
    return money.Pay(who=payer.id, amount=amount, to=_taker(form, scene, Choice("", "Someone else")))


def _take(form: Form, scene: Scene) -> Action:
    taker, stash = _holder(scene), holders.holding(scene.game, scene.table, STASH)
    if not _stash_is_open(scene.table):
        raise Refusal("By your house rule, only the GM takes things out of the stash.")
    purse = [Choice("money", money.in_words(scene.table, stash.money))] if stash.money else []
    chosen = _choose_thing(form, scene, stash, "Take", purse + _things(stash), "The stash is empty.")
    if chosen == "money":
        return money.Pay(who=STASH, amount=_amount(form, scene, stash), to=taker.id)
    return _hand_over(STASH, chosen, taker.id)


def _done(form: Form, scene: Scene) -> Action:
    return fight.PlayerDone(who=scene.actor_as(Character).id)


MOVE = "go"
GIVE = Mode("give", "Give", _give, button="Hand it over")
PAY = Mode("pay", "Pay", _pay)
TAKE = Mode("take", "Stash", _take, button="Take it")
DONE = Mode("done", "Done", _done, button="End my turn")


def every(game: Game) -> tuple[Mode, ...]:
    *own, free_roll = game.player_pages
    if game.distances:
        own.append(Mode(MOVE, "Move", lambda form, scene: _move(form, scene, game), for_allies=True, button="Move"))
    return (*own, GIVE, PAY, TAKE, *game.downtime_pages, free_roll, DONE)


def open_to(game: Game, table: Table, actor: Combatant) -> tuple[Mode, ...]:
    """A foe has none, an ally only those in which a player rolls for it, and only whoever is up has Done."""
    if actor.side == "pc":
        is_up = actor is table.active and table.fight is not None and table.fight.turn_state != "ended"
        return tuple(mode for mode in every(game) if mode is not DONE or is_up)
    if actor.side == "ally" and not actor.out:
        return tuple(mode for mode in every(game) if mode.for_allies)
    return ()


def offered_to(game: Game, table: Table, actor: Combatant) -> tuple[Mode, ...]:
    """Without those that could only say that there is no foe in sight, or that the stash is the GM's."""
    pages = open_to(game, table, actor)
    if not pages:
        return ()
    if not table.standing_foes():
        pages = tuple(mode for mode in pages if not mode.against_foe)
    return pages if _stash_is_open(table) else tuple(mode for mode in pages if mode is not TAKE)
