"""What a player's request comes to. It all runs on the players' table, which has no secrets."""

from collections import Counter

from msgspec.structs import replace

from rules.core.action import Action, Offer
from rules.core.form import CHOOSE_AGAIN, Field, Form
from rules.core.scene import Mode, Scene
from rules.core.table import Character, Combatant, Option, Table
from rules.dice.faces import Die, die_name
from rules.game import Game
from rules.refusal import Refusal
from rules.shared import conditions
from rules.shared.cards import Answer, waiting
from rules.shared.free_roll import FREE_ROLL
from rules.views import player_pages
from rules.views.players import Prompt, Request
from rules.views.preview import Preview, percent, preview
from rules.words import dotted

NOT_NOW = "That cannot be done just now. Ask the GM."
MOST_AT_ONCE = 6


def prompt(game: Game, table: Table, request: Request) -> Prompt:
    form = Form(request.picks, for_players=True)
    try:
        asked = _worded(game, request, *_tried(game, table, form, request, game.shows_odds(table)))
    except Refusal as refusal:
        asked = Prompt(refusal=str(refusal))
    shown = (field for field in form.fields if not field.gm_only and field.kind not in ("text", "prose"))
    return replace(asked, fields=tuple(map(_laid_open, shown)))


def _laid_open(field: Field) -> Field:
    """When somebody else must be chosen, a few are offered at once, with none of them picked."""
    others = field.choices[1:]
    if field.names_someone and field.choices[0].label == CHOOSE_AGAIN and 0 < len(others) <= MOST_AT_ONCE:
        return replace(field, kind="chips", choices=others, rare=False)
    return field


def action(game: Game, table: Table, request: Request) -> Action:
    """The one behind the button that was pressed."""
    offered, _ = _tried(game, table, Form(request.picks, for_players=True), request, odds=False)
    if not 0 <= request.button < len(offered):
        raise Refusal(NOT_NOW)
    return offered[request.button].action


def _tried(game: Game, table: Table, form: Form, request: Request, odds: bool) -> tuple[list[Offer], Preview | None]:
    """The offers, and what the plain roll would do if there is one. Its advice may add an offer."""
    first, *further = _offered(game, table, form, request)
    if first.label:
        return [first, *further], None
    seen = preview(game, table, first.action, odds=odds)
    if seen.advice and seen.advice.secret and not game.shows_odds(table):
        seen = replace(seen, advice=None)
    if seen.advice and seen.advice.offer:
        further.insert(0, seen.advice.offer)
    return [first, *further], seen


def _worded(game: Game, request: Request, offered: list[Offer], seen: Preview | None) -> Prompt:
    if not seen:
        return Prompt(buttons=tuple(offer.label for offer in offered))
    advice, further = seen.advice, offered[1:]
    chance = "" if seen.chance is None else percent(seen.chance)
    plain_label = next((mode.button for mode in player_pages.every(game) if mode.id == request.page), "")
    if request.card is not None or not plain_label:
        plain_label = "Do it"
    return Prompt(
        buttons=("Roll" if seen.dice else plain_label, *(offer.label for offer in further)),
        dice=seen.dice,
        stakes=dotted(chance, f"needs {seen.needs}+" if seen.needs else "", seen.stakes or _named(seen.dice)),
        conditions=seen.conditions,
        advice=advice.text if advice else "",
        confirm=bool(advice and advice.confirm),
    )


def _named(dice: tuple[Die, ...]) -> str:
    counts = Counter(die.sides for die in dice)
    return " + ".join(f"{count}{die_name(sides)}" for sides, count in counts.items())


def _offered(game: Game, table: Table, form: Form, request: Request) -> list[Offer]:
    """The actions behind the buttons. One with no label is the plain roll."""
    actor = next((one for one in table.every(Combatant) if one.public_id == request.who and one.side != "foe"), None)
    if not actor:
        raise Refusal("Pick your character.")
    if isinstance(actor, Character) and request.page != player_pages.DONE.id and (urgent := game.urgent(table, actor)):
        return [urgent]
    scene = Scene(game, table, actor.id)
    if request.card is not None:
        return _answers(form, scene, request.card) + game.offers(table, actor.id)
    mode = _page(game, table, actor, request.page)
    takes_a_turn = not mode.on_foes_turn and mode not in (FREE_ROLL, player_pages.DONE)
    if takes_a_turn and (lost := conditions.lost_turn_advice(game, table, actor.id)):
        raise Refusal(lost.text)
    offered = [Offer("", mode.ask(form, _aimed(form, scene) if mode.against_foe else scene))]
    return offered + game.offers(table, actor.id)


def _page(game: Game, table: Table, actor: Combatant, page: str) -> Mode:
    for mode in player_pages.open_to(game, table, actor):
        if mode.id == page:
            return mode
    if page == player_pages.DONE.id and actor.side == "pc":
        raise Refusal(f"{actor.name} does not have the turn.")
    raise Refusal(NOT_NOW)


def _aimed(form: Form, scene: Scene) -> Scene:
    if not (standing := scene.table.standing_foes()):
        raise Refusal("There is no foe in sight.")
    active, actor = scene.table.active, scene.actor_as(Combatant)
    usual = actor.last_target if isinstance(actor, Character) else None
    if active and active.side == "foe":
        usual = active.id
    if (last := scene.table.combatants.get(usual or 0)) and last not in standing:
        # As if picked, so that the player is asked for another, and no blow goes to one who was not chosen.
        form.picks = {"foe": form.key_of(last), **form.picks}
    nearest = min(standing, key=lambda foe: abs(foe.zone - actor.zone))
    return replace(scene, target=form.someone("foe", "Foe", standing, last.id if last else nearest.id).id)


def _answers(form: Form, scene: Scene, public_id: int) -> list[Offer]:
    card = next((card for card in waiting(scene.table) if card.public_id == public_id), None)
    if not card or card.subject != scene.actor:
        raise Refusal("That card is no longer waiting.")
    reply = card.ask(form, scene)
    return [
        Offer(option.label, Answer(card=card.id, option=option.id, choice=option.variant, extras=reply))
        for option in card.open_options(scene.game, scene.table) or (Option("", ""),)
    ]
