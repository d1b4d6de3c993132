"""The one opening between a campaign and its players: a view goes out, and requests come in."""

from msgspec.structs import replace

from gmdesk.model.campaign import Campaign
from gmdesk.storage.failures import FileTrouble
from rules.core.action import Action, Offer
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.table import Character, Option, Table
from rules.dice.faces import RealDice, read_faces
from rules.refusal import Refusal
from rules.shared import engine
from rules.shared.cards import Answer, waiting
from rules.views import players
from rules.views.players import Prompt, Request, Showing, View
from rules.views.preview import percent, preview
from rules.words import dotted

RECENT_LINES = 8
NOT_NOW = "That cannot be done just now. Ask the GM."


class PlayerGateway:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._known: tuple[Table, Table] | None = None
        self.showing = Showing()
        self.handout = b""

    @property
    def _table(self) -> Table:
        if not self._known or self._known[0] is not self._campaign.table:
            self._known = self._campaign.table, players.players_table(self._campaign.game, self._campaign.table)
        return self._known[1]

    def view(self, lines: int = RECENT_LINES) -> View:
        if self.showing.blank:
            return View(showing=Showing(blank=True))
        campaign = self._campaign
        logged = (entry.line for entry in campaign.log(lines, public=True))
        return replace(players.view(campaign.game, self._table, logged), showing=self.showing)

    def picture(self, key: str) -> bytes:
        """The handout, or a portrait."""
        if key == self.showing.picture:
            return self.handout
        return (
            self._campaign.file.picture(key) if key in (one.portrait for one in self._table.every(Character)) else b""
        )

    def prompt(self, request: Request) -> Prompt:
        form, game = Form(request.picks, for_players=True), self._campaign.game
        try:
            offered = self._offered(form, request)
            first = offered[0]
            seen = (
                preview(game, self._table, first.action, odds=game.shows_odds(self._table)) if not first.label else None
            )
            plain_label = "Roll" if seen and seen.dice else "Do it"
            prompt = Prompt(buttons=tuple(offer.label or plain_label for offer in offered))
            if seen:
                chance = "" if seen.chance is None else percent(seen.chance)
                needs = f"needs {seen.needs}+" if seen.needs else ""
                prompt = replace(prompt, dice=seen.dice, stakes=dotted(chance, needs, seen.stakes))
        except Refusal as refusal:
            prompt = Prompt(refusal=str(refusal))
        return replace(
            prompt, fields=tuple(field for field in form.fields if not field.gm_only and field.kind != "text")
        )

    def send(self, request: Request) -> str:
        """Returns the refusal, if there is one."""
        campaign = self._campaign
        try:
            offered = self._offered(Form(request.picks, for_players=True), request)
            if not 0 <= request.button < len(offered):
                return NOT_NOW
            action, faces = offered[request.button].action, read_faces(request.faces) or None
            # Tried first where there are no secrets, so that the reason for a refusal can be told.
            if faces:
                engine.apply(campaign.game, self._table, action, RealDice(faces))
            else:
                preview(campaign.game, self._table, action, odds=False)
        except Refusal as refusal:
            return str(refusal)
        try:
            campaign.do(action, faces)
        except FileTrouble:
            raise
        except Refusal:
            return NOT_NOW
        return ""

    def _offered(self, form: Form, request: Request) -> list[Offer]:
        """The actions behind the buttons. One with no label is the plain roll."""
        game, table = self._campaign.game, self._table
        if self.showing.locked or self.showing.blank:
            raise Refusal("The GM has locked this screen.")
        character = next((one for one in table.every(Character) if one.public_id == request.who), None)
        if not character:
            raise Refusal("Pick your character.")
        scene = Scene(game, table, character.id)
        if request.card is not None:
            offered = self._answers(form, scene, request.card)
        else:
            offered = [Offer("", self._page(form, scene, request.page))]
        urgent = game.urgent(table, character)
        further = game.offers(table, character.id)
        return [urgent] if urgent else offered + further

    def _page(self, form: Form, scene: Scene, page: str) -> Action:
        mode = next((mode for mode in self._campaign.game.player_pages if mode.id == page), None)
        if not mode:
            raise Refusal(NOT_NOW)
        if mode.against_foe:
            if not (standing := scene.table.standing_foes()):
                raise Refusal("There is no foe in sight.")
            active = scene.table.active
            usual = active.id if active and active.side == "foe" else scene.actor_as(Character).last_target
            if (last := scene.table.combatants.get(usual or 0)) and last not in standing:
                # As if picked, so that the player is asked for another, and no blow goes to one who was not chosen.
                form.picks = {"foe": form.key_of(last), **form.picks}
            scene = replace(scene, target=form.someone("foe", "Foe", standing, usual).id)
        return mode.ask(form, scene)

    def _answers(self, form: Form, scene: Scene, public_id: int) -> list[Offer]:
        card = next((card for card in waiting(scene.table) if card.public_id == public_id), None)
        if not card or card.who != scene.actor:
            raise Refusal("That card is no longer waiting.")
        reply = card.ask(form, scene)
        return [
            Offer(option.label, Answer(card=card.id, option=option.id, choice=option.variant, extras=reply))
            for option in card.open_options(scene.game, scene.table) or (Option("", ""),)
        ]
