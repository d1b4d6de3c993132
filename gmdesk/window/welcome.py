"""The welcome screen: recent campaigns, a new one, or a sample."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QFile, QLocale, Qt, Signal
from PySide6.QtGui import QIcon, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMainWindow, QStackedWidget, QWidget

from gmdesk.bundled import resource
from gmdesk.games import registry
from gmdesk.model import campaign_files
from gmdesk.storage import backups, folders
from gmdesk.storage.failures import Busy
from gmdesk.widgets.banner import Banner
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import STRETCH, Box, LineEdit, button, column, label, row, scrolling
from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import em
from gmdesk.window.open_dialog import ask_for_campaign
from gmdesk.window.presence import Presence, examined
from gmdesk.window.restore import RestoreScreen, when
from gmdesk.window.settings import Settings
from rules.core.form import Choice, Form
from rules.game import Game
from rules.refusal import Refusal
from rules.words import dotted, shortened


class Welcome(QMainWindow):
    chosen = Signal(Path)
    restore_wanted = Signal(Path, backups.Backup)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setWindowTitle("gmdesk")
        self._settings = settings
        self._games = {game_id: plugin.rules() for game_id, plugin in registry.PLUGINS.items()}
        self._paths: list[Path] = []
        self.banner = Banner()
        logo = label()
        logo.setPixmap(QIcon(str(resource("icons", "gmdesk.svg"))).pixmap(em(4), em(4)))
        name = column(
            STRETCH,
            label("gmdesk", "figure"),
            label("Knows the rules, shows the odds, and saves as you play.", "muted", wrap=True),
            STRETCH,
        )
        heading = row(logo, name)
        heading.setStretch(1, 1)
        panels = row(self._recent_panel(), column(self._sample_panel(), self._new_panel()))
        panels.setStretch(0, 1)
        panels.setStretch(1, 1)
        middle, page = QWidget(), QWidget()
        middle.setMaximumWidth(em(62))
        column(STRETCH, heading, self.banner, panels, STRETCH, on=middle).setSpacing(em(1))
        row(middle, on=page, margin=1)
        self._screens = QStackedWidget()
        self._screens.addWidget(scrolling(page))
        self.setCentralWidget(self._screens)
        self.refresh()
        if self._paths:
            self.list.setFocus()
        else:
            next(iter(self.samples.values())).setFocus()

    def _recent_panel(self) -> Box:
        self.list = QListWidget()
        self.list.setAccessibleName("Campaigns")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemActivated.connect(lambda: self._with_selected(self.chosen.emit))
        self._empty = label("No campaigns yet. Try a sample, or begin your own.", "muted", wrap=True)
        self.new_name = LineEdit("New name")
        self.new_name.hide()
        self.new_name.returnPressed.connect(lambda: self._with_selected(self._rename))
        self.list.currentRowChanged.connect(self.new_name.hide)
        QShortcut(Qt.Key.Key_Escape, self, self.new_name.hide)
        commands: dict[str, Callable[[Path], object]] = {
            "Open": self.chosen.emit,
            "Rename": self._ask_for_name,
            "Duplicate": lambda path: self.refresh(campaign_files.duplicate(path)),
            "Backups…": self._show_backups,
            "Move to trash": self._ask_to_trash,
        }
        self.buttons = {
            text: button(text, partial(self._with_selected, command), "primary" if text == "Open" else "")
            for text, command in commands.items()
        }
        buttons = Flow()
        buttons.set_parts([*self.buttons.values()])
        panel = Box("panel", "Campaigns")
        header = row(label("YOUR CAMPAIGNS", "caption"), STRETCH, button("Open a file…", self._open_file))
        column(header, self._empty, self.list, self.new_name, buttons, on=panel, margin=1)
        return panel

    def _sample_panel(self) -> Box:
        panel = Box("panel", "Samples")
        box = column(label("TRY A SAMPLE", "caption"), on=panel, margin=1)
        self.samples = {}
        for game in self._games.values():
            sample = registry.plugin_of(game).sample()
            if not sample:
                continue
            self.samples[game.id] = button(
                "Play", partial(self._make, partial(registry.new_sample, game.id)), "primary"
            )
            self.samples[game.id].setAccessibleName(f"Play the sample of {game.title}")
            about = label(f"{game.title}. {game.blurb}", "muted", wrap=True)
            card = Box("card")
            text = column(label(sample.title, "title"), about)
            row(text, self.samples[game.id], on=card, margin=0.8).setStretch(0, 1)
            box.addWidget(card)
        return panel

    def _new_panel(self) -> Box:
        def ask(form: Form) -> tuple[str, str]:
            usual = folders.title_of(folders.unused("New campaign"))
            title = form.text("name", "Name", hint=usual) or usual
            form.new_row()
            return title, form.choose("game", "Game", [_choice(game) for game in self._games.values()])

        def create() -> None:
            assert self.form.value
            self._make(partial(registry.new_campaign, *self.form.value))

        self.form = FormView(ask)
        self.form.refresh()
        self.form.submitted.connect(create)
        self.create_button = button("Create", create, "primary")
        panel = Box("panel", "New campaign")
        self.own_game = button("Your own game…", self._write_a_game, hint="Write your rules in one short file")
        buttons = row(self.own_game, STRETCH, self.create_button)
        column(label("NEW CAMPAIGN", "caption"), self.form, buttons, on=panel, margin=1)
        return panel

    def _write_a_game(self) -> None:
        from gmdesk.games.own import files
        from gmdesk.pages.game_editor.editor import GameEditor

        def begin(text: str) -> None:
            assert editor.draft
            typed = self.form.picks.get("name", "").strip()
            path = folders.titled(typed) if typed else folders.unused(editor.draft.name[:80])
            files.create_campaign(path, text)
            editor.forget_draft()
            self.chosen.emit(path)

        def leave() -> None:
            self._screens.removeWidget(editor)
            editor.deleteLater()
            self.own_game.setFocus()

        editor = GameEditor(files.starter(next(iter(files.STARTERS))), "New game", "Begin a campaign", begin, leave)
        editor.setContentsMargins(em(0.6), em(0.6), em(0.6), em(0.6))
        self._screens.setCurrentIndex(self._screens.addWidget(editor))
        editor.setFocus()

    def refresh(self, select: Path | None = None) -> None:
        recent = [path for path, presence in examined(self._settings.recent()) if presence is Presence.THERE]
        found = {*recent, *filter(Path.is_file, folders.campaigns())}
        self._paths = sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)
        self.list.clear()
        for path in self._paths:
            item = QListWidgetItem(f"{shortened(folders.title_of(path), 80)}\n{self._about(path)}", self.list)
            item.setToolTip(tip(str(path)))
        self.list.setCurrentRow(self._paths.index(select) if select in self._paths else 0)
        self._empty.setVisible(not self._paths)
        for each in self.buttons.values():
            each.setEnabled(bool(self._paths))

    def cannot_open(self, path: Path, refusal: Refusal) -> None:
        remedies: dict[str, Callable[[], object]] = {}
        if not isinstance(refusal, Busy):
            if campaign_files.is_readable(path, registry.load_game):
                remedies["Go on in a copy"] = partial(self._make, partial(campaign_files.duplicate, path))
            elif backup := backups.newest_good(path):
                remedies[f"Restore the backup of {when(backup)}"] = partial(self.restore_wanted.emit, path, backup)
                remedies["Other backups…"] = partial(self._show_backups, path)
        self.banner.say(str(refusal), remedies)

    def _show_backups(self, path: Path) -> None:
        RestoreScreen(self, path, partial(self.restore_wanted.emit, path))

    def _about(self, path: Path) -> str:
        try:
            game = registry.title_of(campaign_files.game_of(path))
        except Refusal:
            game = "Cannot be opened"
        played = QDateTime.fromSecsSinceEpoch(int(path.stat().st_mtime))
        return dotted(game, QLocale().toString(played.date(), "d MMM yyyy"))

    def _with_selected(self, command: Callable[[Path], object]) -> None:
        if self.list.currentRow() >= 0:
            self.banner.attempt(partial(command, self._paths[self.list.currentRow()]))

    def _make(self, make: Callable[[], Path]) -> None:
        self.banner.attempt(lambda: self.chosen.emit(make()))

    def _open_file(self) -> None:
        if path := ask_for_campaign(self):
            self.chosen.emit(path)

    def _ask_for_name(self, path: Path) -> None:
        self.new_name.setText(folders.title_of(path))
        self.new_name.selectAll()
        self.new_name.show()
        self.new_name.setFocus()

    def _rename(self, path: Path) -> None:
        renamed = campaign_files.rename(path, self.new_name.text())
        self._settings.forget(path)
        self._settings.remember(renamed)
        self.refresh(renamed)
        self.list.setFocus()

    def _ask_to_trash(self, path: Path) -> None:
        answers = {"Keep it": self.banner.hide, "Yes, move it": lambda: self.banner.attempt(partial(self._trash, path))}
        self.banner.say(f"Move “{shortened(folders.title_of(path), 80)}” to the trash?", answers)

    def _trash(self, path: Path) -> None:
        campaign_files.require_closed(path)
        if not QFile(path).moveToTrash():
            raise Refusal(f"{path.name} cannot be moved to the trash here, so it has been kept.")
        self._settings.forget(path)
        self.refresh()


def _choice(game: Game) -> Choice:
    return Choice(game.id, game.title, game.blurb)
