"""What a player's request comes to. It all runs on the players' table, which has no secrets."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from rules.core.action import Action, Offer
from rules.core.form import CHOOSE_AGAIN, Field, Form
from rules.core.scene import Mode, Scene
from rules.core.table import Character, Combatant, Table
from rules.dice.faces import Die, die_name
from rules.game import Game
from rules.refusal import Refusal
from rules.shared import conditions, distance
from rules.shared.cards import Answer, waiting
from rules.views import player_pages
from rules.views.players import Offered, Prompt, Request
from rules.views.preview import percent, preview
from rules.words import dotted

NOT_NOW = "That cannot be done just now. Ask the GM."
MOST_AT_ONCE = 6
LAPSED = "?"
"""The value of a field whose pick is no longer among its choices."""


class _Tried(Struct, frozen=True):
    prompt: Prompt = Prompt()
    actions: tuple[Action | None, ...] = ()
    """One for each button. One that is off has none."""

    def with_button(self, button: Offered, action: Action | None) -> "_Tried":
        return _Tried(replace(self.prompt, buttons=(*self.prompt.buttons, button)), (*self.actions, action))


def prompt(game: Game, table: Table, request: Request) -> Prompt:
    return _tried(game, table, request, odds=game.shows_odds(table)).prompt


def action(game: Game, table: Table, request: Request) -> Action:
    """The one behind the button that was pressed."""
    tried = _tried(game, table, request, odds=False)
    if pressed := dict(enumerate(tried.actions)).get(request.button):
        return pressed
    raise Refusal(tried.prompt.refusal or NOT_NOW)


def _tried(game: Game, table: Table, request: Request, odds: bool) -> _Tried:
    actor = next((one for one in table.every(Combatant) if one.public_id == request.who and one.side != "foe"), None)
    if not actor:
        return _Tried(Prompt(refusal="Pick your character."))
    form, scene = Form(request.picks, for_players=True), Scene(game, table, actor.id)
    try:
        tried = _main_buttons(form, scene, request, odds)
    except Refusal as refusal:
        label = next((mode.button or mode.label for mode in player_pages.every(game) if mode.id == request.page), "")
        tried = _Tried(Prompt(refusal=str(refusal)))
        tried = tried.with_button(Offered(label or "Answer", off=True, completes=True), None)
    for offer in game.offers(table, actor.id):
        tried = _with_offer(tried, scene, offer)
    fields = tuple(_laid_open(field) for field in form.fields if not field.gm_only)
    return replace(tried, prompt=replace(tried.prompt, fields=fields))


def _laid_open(field: Field) -> Field:
    """Where something else must be chosen, none is picked, and a few people are offered at once."""
    if field.lapsed and field.choices and field.kind != "number":
        return replace(field, value=LAPSED, rare=False)
    others = field.choices[1:]
    if field.names_someone and field.choices[0].label == CHOOSE_AGAIN and 0 < len(others) <= MOST_AT_ONCE:
        return replace(field, kind="chips", choices=others, rare=False)
    return field


def _with_offer(tried: _Tried, scene: Scene, offer: Offer, completes: bool = False) -> _Tried:
    try:
        dice = preview(scene.game, scene.table, offer.action, odds=False).dice
    except Refusal:
        return tried
    return tried.with_button(Offered(offer.label, dice, completes=completes), offer.action)


def _main_buttons(form: Form, scene: Scene, request: Request, odds: bool) -> _Tried:
    game, table, actor = scene.game, scene.table, scene.actor_as(Combatant)
    assert isinstance(game, Game)
    if request.card is not None:
        return _answers(form, scene, request.card, odds)
    if isinstance(actor, Character) and request.page != player_pages.DONE.id and (urgent := game.urgent(table, actor)):
        return _with_offer(_Tried(), scene, urgent, completes=True)
    if not request.page:
        return _Tried()
    mode = _page(game, table, actor, request.page)
    takes_a_turn = mode.id == player_pages.MOVE or (mode in game.modes and not mode.on_foes_turn)
    if takes_a_turn and (lost := conditions.lost_turn_advice(game, table, actor.id)):
        raise Refusal(lost.text)
    chosen = mode.ask(form, _aimed(form, scene) if mode.against_foe else scene)
    form.require_picks()
    return _previewed(scene, chosen, chosen.caption(table) or _plain_label(mode, form), odds)


def _plain_label(mode: Mode, form: Form) -> str:
    """For an action with no caption of its own: the page, the first thing that is chosen on it, and whom it is on."""
    fields = (field for place, field in enumerate(form.fields) if place == 0 or field.names_someone)
    chosen = " ".join(choice.label for field in fields for choice in field.choices if choice.value == field.value)
    return f"{mode.button or mode.label}: {chosen}" if chosen else mode.button or mode.label


def _previewed(scene: Scene, chosen: Action, label: str, odds: bool) -> _Tried:
    game, table = scene.game, scene.table
    assert isinstance(game, Game)
    try:
        seen = preview(game, table, chosen, odds=odds)
    except Refusal as refusal:
        return _Tried(Prompt(refusal=str(refusal))).with_button(Offered(label, off=True, completes=True), None)
    advice = seen.advice if seen.advice and (game.shows_odds(table) or not seen.advice.secret) else None
    chance = "" if seen.chance is None else percent(seen.chance)
    asked = Prompt(
        stakes=dotted(
            seen.odds or chance, f"needs {seen.needs}+" if seen.needs else "", seen.stakes or _named(seen.dice)
        ),
        conditions=seen.conditions,
        warning=seen.warning,
        advice=advice.text if advice else "",
        confirm=bool(advice and advice.confirm),
    )
    tried = _Tried(asked).with_button(Offered(label, seen.dice, completes=True), chosen)
    if advice and advice.offer:
        # An offer of the roll's own kind stands in for it, and any other only prepares it.
        return _with_offer(tried, scene, advice.offer, completes=type(advice.offer.action) is type(chosen))
    return tried


def _named(dice: tuple[Die, ...]) -> str:
    counts = Counter(die.sides for die in dice)
    return " + ".join(f"{count}{die_name(sides)}" for sides, count in counts.items())


def _page(game: Game, table: Table, actor: Combatant, page: str) -> Mode:
    for mode in player_pages.open_to(game, table, actor):
        if mode.id == page:
            return mode
    if page == player_pages.DONE.id and actor.side == "pc":
        raise Refusal(f"{actor.name} does not have the turn.")
    raise Refusal(NOT_NOW)


def _aimed(form: Form, scene: Scene) -> Scene:
    """Unless one is picked: the foe that is up, or the last target, or the nearest."""
    if not (standing := scene.table.standing_foes()):
        raise Refusal("There is no foe in sight.")
    actor = scene.actor_as(Combatant)
    last = scene.table.combatants.get(actor.last_target or 0) if isinstance(actor, Character) else None
    nearest = min(standing, key=lambda foe: (_is_off_the_map(scene, foe), distance.between(scene.table, actor, foe)))
    usual = next(foe for foe in (scene.table.active, last, nearest) if foe and foe in standing)
    target = form.someone("foe", "Foe", standing, usual.id)
    assert isinstance(scene.game, Game)
    if scene.game.distances and _is_off_the_map(scene, target):
        form.say(f"{target.name} is not in sight on the map.")
    return replace(scene, target=target.id)


def _is_off_the_map(scene: Scene, foe: Combatant) -> bool:
    """On covered ground, or with no token. Zones would call it near, however far away it is."""
    tokens = scene.table.tokens_in_play
    return scene.actor in tokens and foe.id not in tokens


def _answers(form: Form, scene: Scene, public_id: int, odds: bool) -> _Tried:
    card = next((card for card in waiting(scene.table) if card.public_id == public_id), None)
    if not card or card.subject != scene.actor:
        raise Refusal("That card is no longer waiting.")
    reply = card.ask(form, scene)
    form.require_picks()
    if not (options := card.offered(scene.game, scene.table)):
        return _previewed(scene, Answer(card=card.id, extras=reply), card.caption(scene.table, reply), odds)
    tried = _Tried()
    for option in options:
        answer = Answer(card=card.id, option=option.id, choice=option.variant, extras=reply)
        tried = tried.with_button(Offered(option.label, completes=True, for_good=option.for_good), answer)
    return tried
