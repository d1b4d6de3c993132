"""The GM's last word: edits and notes (T1)."""

from typing import Any

from rules.core.action import Action, Anyone
from rules.core.log import Wording
from rules.core.play import GameRules, Play
from rules.core.summary import Edit
from rules.core.table import Character, Combatant, Foe, Table
from rules.refusal import Refusal, within
from rules.shared import names, turns
from rules.words import MAX_NUMBER, folded, listed, one_of, whole

_SHARED = ("player", "notes", "player_notes", "text", "note", "tags", "side", "money")


def edits(game: GameRules, table: Table, combatant: Combatant) -> list[Edit]:
    """Every field that `set` takes."""
    fields = [Edit("name", "Name", combatant.name), *game.edits(table, combatant)]
    if isinstance(combatant, Character):
        fields += [Edit("money", "Money", combatant.money)]
        fields += [Edit("player", "Player", combatant.player), Edit("notes", "Notes", combatant.notes, prose=True)]
        fields += [Edit("player_notes", "The player's own notes", combatant.player_notes, secret=True, prose=True)]
    elif isinstance(combatant, Foe):
        fields += [Edit("side", "Side", combatant.side, choices=("foe", "ally"))]
        fields += [Edit("text", "Description", combatant.text, prose=True)]
        fields += [Edit("tags", "Tags", ", ".join(combatant.tags))]
    return [*fields, Edit("note", "GM's note", combatant.note, secret=True, prose=True)]


def tags_from(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (folded(" ".join(tag.split())) for tag in text.split(",")))))


def _checked(edit: Edit, text: str) -> int | str:
    if edit.choices:
        return one_of(text, edit.choices, edit.label.lower())
    if isinstance(edit.value, int):
        return within(whole(text, edit.label), edit.low, MAX_NUMBER, edit.label)
    return text.strip()


def _change_in_words(edit: Edit, new: int | str) -> str:
    if edit.prose:
        return f"{edit.label} changed"
    if edit.zero:
        return f"{edit.label} {edit.value or edit.zero} → {new or edit.zero}"
    return f"{edit.label} {edit.value} → {new}"


class Set(Action, frozen=True, kw_only=True):
    """Edit fields: FIELD=VALUE. It only sets, past the rules' limits if need be."""

    verb = "set"
    words = ("who",)
    makes_headline = False

    who: Anyone
    extras: dict[str, str]

    def apply(self, play: Play) -> None:
        combatant = play.table.get(self.who, Combatant)
        known = {edit.key: edit for edit in edits(play.game, play.table, combatant)}
        if not self.extras:
            raise Refusal(f"Say what to set, as FIELD=VALUE: the fields are {listed(known)}.")
        for key in self.extras:
            if key not in known:
                raise Refusal(f"“{key}” cannot be set on {combatant.name}: the fields are {listed(known)}.")
        values: dict[str, Any] = {key: _checked(known[key], text) for key, text in self.extras.items()}
        changes = {key: _change_in_words(known[key], new) for key, new in values.items()}
        if "tags" in values:
            values["tags"] = tags_from(values["tags"])
        if "name" in values:
            wanted = names.tidy(values.pop("name"))
            name = _rename(play, combatant, wanted)
            if name != wanted:
                changes["name"] = f"Name {combatant.name} → {name}, as {wanted} is taken"
        play.put(play.table.combatants[self.who], **{key: values.pop(key) for key in _SHARED if key in values})
        play.game.edit(play, self.who, values)
        play.game.recount(play, self.who)
        # An edit is the GM's word, and is mended by another.
        play.amounts.clear()
        edited = play.table.combatants[self.who]
        text, changes_side = f"{edited.mention} is edited.", edited.side != combatant.side
        public = [change for key, change in changes.items() if not known[key].secret]
        if public and isinstance(combatant, Character):
            play.announce(text, ", ".join(changes.values()), public=Wording(text, ", ".join(public)))
        elif not changes_side or len(changes) > 1:
            play.confide(text, ", ".join(changes.values()))
        if changes_side:
            turns.seat(play, edited)
            turned = "goes over to" if edited.side == "ally" else "turns on"
            play.announce(f"{edited.mention} {turned} the party.", kind="story")

    @property
    def label(self) -> str:
        return "edit"


class WriteOwnNotes(Set, frozen=True):
    """From a phone (T31). The GM's Undo says whose it is."""

    @property
    def label(self) -> str:
        return "player's notes"


def _rename(play: Play, combatant: Combatant, name: str) -> str:
    """Returns the name that it gets, which for a foe is numbered or lettered if it is taken (T8)."""
    wanted = name
    if folded(name) != folded(combatant.name):
        visible = names.visible_names(play.table, but=combatant.id)
        if not isinstance(combatant, Foe):
            names.free_name(visible, name)
        elif not combatant.hidden:
            (name,) = visible.numbered(name, 1)
        elif name in visible or any(folded(name) == folded(other.name) for other in play.table.every(Foe)):
            (name,) = names.hidden_names(play.table, name, 1)
    if isinstance(combatant, Foe) and name != combatant.name:
        combatant = play.put(combatant, true_name=wanted if combatant.hidden and name != wanted else "")
    play.put(combatant, name=name)
    names.make_way(play)
    return name


class Portray(Action, frozen=True, kw_only=True):
    """Give someone a portrait that is stored in the campaign, or with no key take it away."""

    verb = "portrait"
    who: Anyone
    key: str
    also: tuple[Anyone, ...] = ()

    def apply(self, play: Play) -> None:
        for who in (self.who, *self.also):
            portrayed = play.put(play.table.get(who, Combatant), portrait=self.key)
            play.confide(f"{portrayed.mention} has {'a new' if self.key else 'no'} portrait.")


class Note(Action, frozen=True, kw_only=True):
    """Add to the GM's private note on a combatant."""

    verb = "note"
    words = ("who", "text")
    prose = True

    who: Anyone
    text: str

    def apply(self, play: Play) -> None:
        combatant = play.table.get(self.who, Combatant)
        text = _written(self.text)
        play.put(combatant, note=f"{combatant.note}\n{text}".strip())
        play.confide(f"{combatant.mention}: {text}", kind="note")


class Jot(Action, frozen=True, kw_only=True):
    """Write a line in the log, for the GM alone unless public=yes."""

    verb = "log"
    words = ("text",)
    prose = True

    text: str
    public: bool = False

    def apply(self, play: Play) -> None:
        play.log(_written(self.text), secret=not self.public, kind="note")

    @property
    def label(self) -> str:
        return "note"


def _written(text: str) -> str:
    if not text.strip():
        raise Refusal("The note is empty.")
    return text.strip()
