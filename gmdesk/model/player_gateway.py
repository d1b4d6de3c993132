"""The one opening between a campaign and its players: a view goes out, and requests come in."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmdesk.model.campaign import Campaign, Change
from gmdesk.storage.failures import FileTrouble
from rules.campaign.notebook import gallery
from rules.campaign.notebook.handouts import Handout, Handouts
from rules.core.action import Action
from rules.core.log import Line
from rules.core.maps import Point
from rules.core.table import Character, Combatant, Table
from rules.dice.faces import Die, RealDice, faces_of, read_faces
from rules.refusal import OpenRefusal, Refusal
from rules.shared import engine
from rules.shared.editing import WriteOwnNotes
from rules.text import secrets
from rules.text.tree import Blocks
from rules.views import player_requests, player_sheet, players
from rules.views.players import Invitation, Own, Prompt, Request, Showing, View
from rules.views.preview import preview
from rules.views.seen_map import Pointing, Tile
from rules.words import counted

if TYPE_CHECKING:
    from gmdesk.model.maps.ground import PlayersGround

RECENT_LINES = 8
KEPT_PICTURES = 32
MOST_NOTES = 4000
"""Characters that a player may write."""
LOCKED = "The GM has locked this screen."


class PlayerGateway:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._known: tuple[Table, Table] | None = None
        self._views: dict[bool, View] = {}
        """Of that table, with sheets and without. The shared screen and the phones both ask."""
        self._handouts: dict[int | None, Handouts] = {}
        self._handouts_of: tuple[object, ...] = ()
        self._showing = Showing()
        self._invitation: Invitation | None = None
        self._ground: PlayersGround | None = None
        self._copy = lru_cache(KEPT_PICTURES)(self._players_copy)
        self.listeners: list[Callable[[], None]] = []
        """They hear when `showing` or `invitation` changes. Changes of the table are the campaign's to tell."""
        self._undone = ""
        # First, as the other listeners ask for the view.
        campaign.listeners.insert(0, self._note_an_undo)

    def _note_an_undo(self, change: Change) -> None:
        """Players are told of it until the next thing that they see (T30). Of a secret step they hear nothing."""
        campaign, lines = self._campaign, change.lines
        if change.how != "do" and (step := campaign.file.step(back=change.how == "redo")):
            most = step.last_line - step.first_line + 1
            lines = [entry.line for entry in campaign.log(most, after=step.first_line - 1, before=step.last_line + 1)]
        turn_states = {table.fight and table.fight.turn_state for table in (change.before, campaign.table)}
        if len(turn_states) > 1 or any(line.public for line in lines):
            self._undone = _told_of_undo(campaign.table, lines) if change.how == "undo" else ""

    @property
    def showing(self) -> Showing:
        return self._showing

    @showing.setter
    def showing(self, showing: Showing) -> None:
        if showing != self._showing:
            self._showing = showing
            self._tell_listeners()

    @property
    def invitation(self) -> Invitation | None:
        """For the shared screen alone, so it is no part of the view."""
        return self._invitation

    @invitation.setter
    def invitation(self, invitation: Invitation | None) -> None:
        if invitation != self._invitation:
            self._invitation = invitation
            self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in list(self.listeners):
            listener()

    def hand_out(self, text: str = "") -> None:
        """With none, the handout is taken away."""
        self.showing = replace(self.showing, text=text)

    def point_out(self, at: Point) -> None:
        """On the map, if it is shown."""
        if self._table.map:
            earlier = self.showing.pointed
            self.showing = replace(self.showing, pointed=Pointing(at, earlier.serial + 1 if earlier else 1))

    @property
    def _table(self) -> Table:
        if not self._known or self._known[0] is not self._campaign.table:
            self._known = self._campaign.table, players.players_table(self._campaign.game, self._campaign.table)
            self._views.clear()
        return self._known[1]

    @property
    def _is_shut(self) -> bool:
        return self.showing.locked or self.showing.blank

    def view(self, lines: int = RECENT_LINES, sheets: bool = True) -> View:
        if self.showing.blank:
            return View(showing=Showing(blank=True))
        campaign = self._campaign
        if not self._table.map:
            self._ground = None
        logged = [entry.line for entry in campaign.log(lines, public=True)]
        table = self._table
        if sheets not in self._views:
            self._views[sheets] = players.view(campaign.game, table, sheets)
        view = players.with_lines(self._views[sheets], table, logged)
        return replace(view, showing=self.showing, handouts=self.pages(), undone=self._undone)

    def party(self) -> dict[int, str]:
        """The names by public id, even while the screen is blank."""
        return {one.public_id: one.name for one in self._campaign.table.every(Character)}

    def own(self, who: int) -> Own:
        """What is for one character's phone alone."""
        table, character = self._table, self._character(who)
        if not character or self.showing.blank:
            return Own()
        return Own(
            sections=player_sheet.sections(self._campaign.game, table, table.get(character.id, Character)),
            news=table.own_news.get(character.id, ()),
            notes=self.notes(who),
            player_notes=character.player_notes,
            handouts=self.pages(who),
        )

    def write_notes(self, who: int, text: str) -> str:
        """Returns the refusal, if there is one."""
        character = self._character(who)
        if self._is_shut or not character:
            return LOCKED
        if len(text) > MOST_NOTES:
            return f"Notes can have at most {MOST_NOTES:,} characters, and these have {len(text):,}."
        try:
            self._campaign.do(WriteOwnNotes(who=character.id, extras={"player_notes": text}))
        except FileTrouble:
            raise
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _character(self, who: int | None) -> Character | None:
        return next((one for one in self._campaign.table.every(Character) if one.public_id == who), None)

    def _shown_to(self, who: int | None) -> Handouts:
        """Kept until the notebook changes, so that no roll pays for the pages."""
        table, character = self._campaign.table, self._character(who)
        # A tuple compares its parts by identity first.
        if (table.pages, table.pictures, table.on_screen) != self._handouts_of:
            self._handouts = {}
        self._handouts_of = table.pages, table.pictures, table.on_screen
        reader = character.id if character else None
        if reader not in self._handouts:
            self._handouts[reader] = Handouts(table, reader)
        return self._handouts[reader]

    def pages(self, who: int | None = None) -> tuple[Handout, ...]:
        """Those that are shown to everyone, and to the character with this public id (T32)."""
        return () if self.showing.blank else self._shown_to(who).listed

    def page(self, name: str, who: int | None = None) -> Blocks:
        return () if self.showing.blank else self._shown_to(who).read(name)

    def notes(self, who: int) -> str:
        """A character's own, for their seat alone."""
        character = self._character(who)
        return secrets.for_players(character.notes) if character and not self.showing.blank else ""

    def picture(self, key: str, who: int | None = None) -> bytes:
        """The portrait of someone in sight, a picture on a shown page or a tile of the map."""
        if self.showing.blank or not key:
            return b""
        is_a_portrait = any(one.portrait == key for one in self._table.every(Combatant))
        if is_a_portrait or self._shown_to(who).has_picture(key):
            return self._copy(key)
        ground = self.map_ground()
        return next((piece.jpeg for piece in ground.pieces() if piece.key == key), b"") if ground else b""

    def _players_copy(self, key: str) -> bytes:
        """Never the stored bytes, whose metadata may tell a secret (T27)."""
        # Not at the top, as Pillow is slow to load.
        from gmdesk.model import pictures

        try:
            return pictures.fitted(self._campaign.file.picture(key), gallery.HANDOUT)
        except Refusal:
            return b""

    def map_ground(self) -> "PlayersGround | None":
        """The pixels of the map that is shown, with its cover on (M3)."""
        table = self._campaign.table
        if self.showing.blank or not (self._table.map and table.map):
            self._ground = None
            return None
        from gmdesk.model.maps import ground

        self._ground = ground.for_players(self._campaign.file, table, self._ground)
        return self._ground

    def map_tiles(self) -> list[Tile]:
        ground = self.map_ground()
        return [Tile(piece.key, piece.box) for piece in ground.pieces()] if ground else []

    def move_token(self, owner: int | None, who: int, to: Point) -> str:
        """Returns the refusal, if there is one."""
        from rules.views import map_view

        if self._is_shut:
            return LOCKED
        try:
            action = map_view.players_move(self._table, owner, who, to)
        except Refusal as refusal:
            return str(refusal)
        self._campaign.do(action)
        return ""

    def prompt(self, request: Request) -> Prompt:
        if self._is_shut:
            return Prompt(refusal=LOCKED)
        return player_requests.prompt(self._campaign.game, self._table, request)

    def send(self, request: Request) -> str:
        """Returns the refusal, if there is one."""
        if self._is_shut:
            return LOCKED
        try:
            action = player_requests.action(self._campaign.game, self._table, request)
            faces = read_faces(request.faces)
            self._try_in_the_open(action, faces)
        except Refusal as refusal:
            return str(refusal)
        try:
            self._campaign.do(action, faces or None)
        except FileTrouble:
            raise
        except OpenRefusal as refusal:
            return str(refusal)
        except Refusal:
            return player_requests.NOT_NOW
        return ""

    def _try_in_the_open(self, action: Action, faces: tuple[int, ...]) -> None:
        """First on the table without secrets, where the reason for a refusal can be told."""
        game = self._campaign.game
        shown = preview(game, self._table, action, odds=False).dice
        if not faces:
            return
        try:
            needed = preview(game, self._campaign.table, action, odds=False).dice
        except Refusal:
            needed = shown
        if not needed or len(needed) == len(shown):
            engine.apply(game, self._table, action, RealDice(faces))
        elif not _fit(faces, needed):
            # A hidden condition adds or takes dice. Only a player who has rolled the usual ones is told their number.
            engine.apply(game, self._table, action, RealDice(faces))
            raise Refusal(f"Circumstances change this roll: it takes {counted(len(needed), 'die', 'dice')}.")


def _told_of_undo(table: Table, lines: Sequence[Line]) -> str:
    """Undone lines are not shown (T15), but a name keeps the others from taking it for their own roll."""
    about = {who for line in lines if line.public and line.kind != "turn" for who in line.about}
    concerned = [one.name for one in table.every(Character) if one.id in about]
    what = f"concerned {concerned[0]}" if len(concerned) == 1 else "happened"
    return f"The GM undid the last thing that {what}."


def _fit(faces: tuple[int, ...], dice: tuple[Die, ...]) -> bool:
    return len(faces) == len(dice) and all(face in faces_of(die.sides) for face, die in zip(faces, dice, strict=True))
