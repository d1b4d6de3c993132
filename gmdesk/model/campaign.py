"""The open campaign: the only writer. Memory changes only after the file has."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gmdesk.model.records import Records, page_key
from gmdesk.storage import folders, log, savefile
from gmdesk.storage.failures import Damaged
from gmdesk.storage.log import Entry
from gmdesk.storage.savefile import Images, SaveFile
from rules.core.action import Action
from rules.core.log import Line
from rules.core.notebook import Page
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.table import Roll, Table
from rules.dice.faces import ProgramDice, RealDice
from rules.game import Game
from rules.refusal import Refusal
from rules.shared import engine, take_back
from rules.views.preview import preview
from rules.words import plain

if TYPE_CHECKING:
    from gmdesk.commands.lines import Command


class Change(Struct, frozen=True, kw_only=True):
    """What listeners are told once it is saved."""

    how: Literal["do", "undo", "redo"]
    label: str
    before: Table
    action: Action | None = None
    lines: Sequence[Line] = ()
    rolls: Sequence[Roll] = ()


def _parse(game: Game, table: Table, text: str) -> "Command":
    # Not at the top, as the grammar loads every verb, and the window is painted before a line is typed.
    from gmdesk.commands import lines

    return lines.parse(game, table, text)


def create(
    path: Path,
    game: Game,
    set_up: Sequence[str] = (),
    prepared: Sequence[str | Action] = (),
    pictures: Iterable[bytes] = (),
    game_file: str = "",
) -> None:
    """Make a campaign file. Neither kind of line is there to be undone, and only the `set_up` is in the log."""
    from rules.shared.editing import Set

    table = Table(game_file=game_file)
    logged: list[Line] = []
    for step in (*set_up, *prepared):
        action = _parse(game, table, step).action if isinstance(step, str) else step
        assert isinstance(action, Action)
        play = engine.apply(game, table, action, RealDice(()))
        table = play.table
        if step in set_up and not isinstance(action, Set):
            logged += play.lines
    savefile.create(path, game.id, Records(game).changes(Table(), table)[1], logged, pictures=pictures)


class Campaign:
    def __init__(self, path: Path, load_game: Callable[[str], Game], *, write: bool = True) -> None:
        """`load_game` gives the rules for the id that the file names."""
        self._load_game = load_game
        self.file = SaveFile(path, write=write)
        self.random = random.Random()
        self.listeners: list[Callable[[Change], None]] = []
        try:
            self.game = load_game(self.file.game)
            self._records = Records(self.game)
            with self._decoding():
                self.table = self._records.applied(Table(), self.file.records())
            self.game = self.game.as_played_at(self.table)
            self._drafts = self.file.drafts()
            self._refused_drafts: set[str] = set()
            if write:
                # A file that cannot be written is still opened, and keeps its draft.
                with suppress(Refusal):
                    self.finish_typing()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def title(self) -> str:
        return folders.title_of(self.path)

    def reload_game(self) -> None:
        """Read the homebrew files again. No character changes, as each holds copies of what it took."""
        self.game = self._load_game(self.game.id).as_played_at(self.table)

    def scene(self, actor: int | None = None, target: int | None = None, selection: tuple[int, ...] = ()) -> Scene:
        return Scene(self.game, self.table, actor, target, selection)

    def do(self, action: Action, faces: Sequence[int] | None = None, *, pictures: Iterable[bytes] = ()) -> Change:
        """Apply and save an action, with real dice if `faces` are given, and with the pictures that it brings."""
        dice = ProgramDice(self.random.random) if faces is None else RealDice(faces)
        play = engine.apply(self.game, self.table, self._with_what_is_stored(action), dice)
        before, after = self._records.changes(self.table, play.table)
        if self._drafts.keys() & after.keys():
            self.finish_typing()
            return self.do(action, faces, pictures=pictures)
        return self._commit(action, play, before, after, pictures)

    def _commit(
        self, action: Action, play: Play, before: Images, after: Images, pictures: Iterable[bytes] = ()
    ) -> Change:
        self.file.commit(action.label, before, after, play.lines, pictures)
        self._drafts = {key: text for key, text in self._drafts.items() if key not in after}
        change = Change(
            how="do", label=action.label, before=self.table, action=action, lines=play.lines, rolls=play.rolls
        )
        return self._become(play.table, change)

    def text_of(self, page: Page) -> str:
        """With whatever is being typed in it."""
        return self._drafts.get(page_key(page), page.text)

    def keep_typing(self, page: Page, text: str) -> None:
        """Save what the editor holds, as a draft: it is no undo step yet, and players do not see it half written."""
        from rules.campaign.notebook import pages

        pages.check_text(text)
        if text != self.text_of(page):
            # Memory first, for once: if the file fails, a copy of the campaign still has the typing.
            self._drafts[page_key(page)] = text
            self._refused_drafts.add(page_key(page))
            self.file.keep_draft(page_key(page), text)
            self._refused_drafts.remove(page_key(page))

    def unsaved_pages(self) -> list[Page]:
        """Those with typing that is in no file, as when the disk is full."""
        keys = self._refused_drafts & self._drafts.keys()
        return [page for page in self.table.pages.values() if page_key(page) in keys]

    def finish_typing(self) -> None:
        """Make a draft one action, however much was typed."""
        for key, text in list(self._drafts.items()):
            page = next((page for page in self.table.pages.values() if page_key(page) == key), None)
            if page is None or page.text == text:
                self.file.keep_draft(key, None)
                del self._drafts[key]
            else:
                from rules.campaign.notebook import pages

                action = pages.WritePage(page=page.name, text=text)
                play = engine.apply(self.game, self.table, action, RealDice(()))
                self._commit(action, play, *self._records.changes(self.table, play.table))

    def run(self, text: str) -> Change:
        """Do what a typed line says."""
        command = _parse(self.game, self.table, text)
        if isinstance(command.action, Action):
            return self.do(command.action, command.faces)
        return self.undo() if command.action == "undo" else self.redo()

    def foretell(self, text: str) -> str:
        """What a typed line would do. Raises the Refusal that it would meet."""
        command = _parse(self.game, self.table, text)
        if not isinstance(command.action, Action):
            label = self.would(command.action)
            if not label:
                raise Refusal(f"There is nothing to {command.action}.")
            return f"{command.action.capitalize()} {label}"
        action = self._with_what_is_stored(command.action)
        if command.faces is None:
            return preview(self.game, self.table, action).sentence
        play = engine.apply(self.game, self.table, action, RealDice(command.faces))
        return " ".join(plain(line.text) for line in play.lines[:2])

    def undo(self) -> Change:
        return self._travel("undo")

    def redo(self) -> Change:
        return self._travel("redo")

    def would(self, how: Literal["undo", "redo"]) -> str | None:
        """The label of the action that it would undo or redo."""
        if self._drafts:
            from rules.campaign.notebook import pages

            return pages.WRITING if how == "undo" else None
        step = self.file.step(back=how == "undo")
        return step.label if step else None

    def log(
        self, most: int, *, before: int | None = None, after: int = 0, search: str = "", public: bool = False
    ) -> list[Entry]:
        hidden = self.table.hidden_ids() if public else set()
        if not (before or search) and (kept := self.file.log_tail.latest(most, after, public, hidden)) is not None:
            return kept
        with self.file.reading() as database:
            return log.latest(database, most, before=before, after=after, search=search, public=public, hidden=hidden)

    def save_copy(self, path: Path) -> None:
        """If the file is no longer whole, the copy has the table from memory and the log of the newest good backup."""
        if self.file.is_intact():
            self.file.copy_to(path, self._drafts)
        else:
            self._rescue(path)
        self._refused_drafts.clear()

    def _rescue(self, path: Path) -> None:
        from gmdesk.storage import backups

        backup = backups.newest_good(self.path)
        note = Line(
            "The table was rescued into this file. Undo, and the log since the last backup, are lost.", kind="note"
        )
        typed = {number: replace(page, text=self.text_of(page)) for number, page in self.table.pages.items()}
        images = self._records.changes(Table(), replace(self.table, pages=typed))[1]
        savefile.create(path, self.game.id, images, [note], backup.path if backup else None)

    def set_aside(self) -> None:
        """Keep the table among the backups, for when its own file no longer holds it."""
        from gmdesk.storage import backups

        self.save_copy(backups.next_path(self.path, backups.REPLACED))

    def can_take_back(self, entry: Entry) -> bool:
        return not entry.undone and take_back.is_open(self.table, entry.id, entry.line)

    def _with_what_is_stored(self, action: Action) -> Action:
        """A recap and taking back need the log, and a new map its picture's size. The rules can read neither."""
        if action.verb == "map":
            from gmdesk.model.maps import picture

            return picture.measured(self.file, self.table, action)
        from rules.campaign.notebook import recaps

        if isinstance(action, recaps.WriteRecap):
            from gmdesk.model import journal

            return replace(action, draft=journal.draft(self, action.night, secrets=action.secrets))
        if not isinstance(action, take_back.TakeBack):
            return action
        with self.file.reading() as database:
            if action.line is None:
                entries = log.latest(database, 1, search=action.search, wanted=self.can_take_back)
            else:
                entries = log.latest(database, 1, after=action.line - 1, before=max(action.line, 0) + 1)
        if not entries or entries[0].undone:
            return replace(action, found=None)
        return replace(action, line=entries[0].id, found=entries[0].line)

    def _travel(self, how: Literal["undo", "redo"]) -> Change:
        self.finish_typing()
        back = how == "undo"
        step = self.file.step(back=back)
        if not step:
            raise Refusal(f"There is nothing to {how}.")
        with self._decoding():
            images = self.file.images(step, back=back)
            table = self._records.applied(self.table, images)
        self.file.travel(step, images, back=back)
        return self._become(table, Change(how=how, label=step.label, before=self.table))

    def _become(self, table: Table, change: Change) -> Change:
        if table.game_file != self.table.game_file:
            self.game = self.game.as_played_at(table)
        self.table = table
        for listener in list(self.listeners):
            listener(change)
        return change

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, LookupError, ValueError, TypeError) as error:
            raise Damaged(self.path) from error
