"""The whole stat block of the foe or ally who is in view. A click on an attack or a move sets up the tray."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.panels.desk import Desk
from gmdesk.panels.order.combatant_model import tags_of
from gmdesk.panels.stage import StageView
from gmdesk.widgets.foe_text import foe_html
from gmdesk.widgets.parts import STRETCH, button, column, label, rich, row
from gmdesk.widgets.rebuilt_area import RebuiltArea
from gmdesk.widgets.sentence import Sentence
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, em, font, is_large_text, space
from rules.core.summary import FoeMove
from rules.core.table import Foe
from rules.words import dotted, shortened

EMPTY = "A foe's figures, attacks and notes are shown here. Add one with the + on the left."
LONGEST_NOTE = 48


def _viewed(desk: Desk) -> Foe | None:
    found = desk.table.combatants.get(desk.viewed or 0)
    return found if isinstance(found, Foe) else None


def _heading(desk: Desk, foe: Foe, scale: float) -> str:
    summary = desk.game.summary(desk.table, foe)
    figures = [f"{html(meter.label)}&nbsp;<b>{meter.value}</b>/{meter.most}" for meter in summary.meters]
    listing = plugin_of(desk.game).foe_listing()
    if all(meter.label != listing.scale_name for meter in summary.meters):
        figures.insert(0, f"{html(listing.scale_name)}&nbsp;<b>{listing.scale(foe)}</b>")
    moves = {move.name for move in desk.game.foe_moves(desk.table, foe)}
    for threat in listing.threats(foe):
        if listing.threats_are_stats or moves.isdisjoint((threat.name, threat.figure)):
            figures.append(f"{html(threat.name)}&nbsp;<b>{html(threat.figure)}</b>")
    for tag in tags_of(desk, foe, summary):
        figures.append(f'<i style="color:{colors().badge(tag.tone)[0]}">{html(tag.text)}</i>')
    return f'<b style="font-size:{font(scale).pointSizeF():.1f}pt">{html(foe.name)}</b> &nbsp; {dotted(*figures)}'


class FoeLine(QLabel):
    """The stat block's heading and the GM's note in one line, for when the stage shows something else."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText)
        self._desk = desk
        self.setProperty("role", "footer")
        self.setIndent(0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for signal in (desk.changed, desk.aimed, desk.restyled):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and (foe := _viewed(self._desk)):
            note = f'<span style="color:{colors().muted}">{html(shortened(foe.note, LONGEST_NOTE))}</span>'
            self.setText(dotted(_heading(self._desk, foe, 1), note if foe.note else ""))


class MoveButton(QPushButton):
    """Its words wrap, as those of a plain button cannot."""

    def __init__(self, move: FoeMove) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(move.name)
        self.setAccessibleDescription(move.figures)
        self.setProperty("role", "move")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        words = rich(f'<b>{html(move.name)}</b> &nbsp;<span style="color:{colors().muted}">{html(move.figures)}</span>')
        words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._box = row(words, on=self)
        self._box.setContentsMargins(em(0.5), space(0.27), em(0.5), space(0.27))

    def sizeHint(self) -> QSize:
        return self._box.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)


class StatBlock(StageView):
    move_chosen = Signal(int, FoeMove)

    def __init__(self, desk: Desk) -> None:
        super().__init__("Stat block")
        self._desk = desk
        self._drawn: object = None
        self._chosen: tuple[int, FoeMove] | None = None
        self._buttons: list[tuple[tuple[int, FoeMove], MoveButton]] = []
        self.heading, self.edit = Sentence(), button("Edit…", role="quiet")
        self.area = RebuiltArea(self._draw)
        self.area.setAccessibleName("Attacks, text and note")
        # It has the room that the cards leave, and scrolls if that is too little.
        self.area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        # One of our own, as the first call of `viewport()` would slow the launch.
        self.area.setViewport(viewport := QWidget())
        for part in (self.area, viewport):
            part.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        row(self.edit, on=self.tools)
        box = column(self.heading, self.area, on=self)
        box.setStretch(1, 1)
        box.setSpacing(space(0.5))
        desk.changed.connect(self._refresh)
        desk.aimed.connect(self._refresh)
        desk.restyled.connect(self._refresh)

    def focus_first_move(self) -> None:
        first = next((shown for _, shown in self._buttons if shown.isEnabled()), self.area)
        first.setFocus(Qt.FocusReason.TabFocusReason)

    def mark_chosen(self, chosen: tuple[int, FoeMove] | None) -> None:
        """Light the move that the tray is set up for, which comes with the id of whoever makes it."""
        self._chosen = chosen
        for move, shown in self._buttons:
            shown.setChecked(move == chosen)

    def _moves(self, foe: Foe) -> list[FoeMove]:
        return self._desk.game.foe_moves(self._desk.table, foe)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        foe = _viewed(self._desk)
        self.heading.setText(_heading(self._desk, foe, 1 if is_large_text() else 1.3) if foe else "")
        self.heading.setVisible(foe is not None)
        self.edit.setVisible(foe is not None)
        # A roll changes only the heading, and should not pay for new widgets.
        body = (foe.id, self._moves(foe), foe.text, foe.note, foe.out) if foe else None
        if (body, colors(), em()) != self._drawn:
            self._drawn = body, colors(), em()
            self.area.redraw()

    def _draw(self) -> QWidget:
        foe, self._buttons = _viewed(self._desk), []
        if not foe:
            empty = label(EMPTY, "muted", wrap=True)
            empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
            return empty
        for move in self._moves(foe):
            shown = MoveButton(move)
            shown.setEnabled(not foe.out)
            shown.clicked.connect(partial(self._choose, foe.id, move))
            self._buttons.append(((foe.id, move), shown))
        self.mark_chosen(self._chosen)
        words = []
        if foe.note:
            words.append(rich(f'<b style="color:{colors().accent_text}">GM\'s note</b> &nbsp;{html(foe.note)}'))
        if foe.text:
            words.append(rich(foe_html(foe.text)))
        if not (words or self._buttons):
            words.append(label("Nothing is written of it yet. Begin with Edit…", "muted", wrap=True))
        body = QWidget()
        body.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        column(*(shown for _, shown in self._buttons), *words, STRETCH, on=body).setSpacing(space(0.3))
        return body

    def _choose(self, who: int, move: FoeMove) -> None:
        if self.isAncestorOf(self.window().focusWidget()):
            # So that Enter now rolls.
            self.window().setFocus()
        self.move_chosen.emit(who, move)
        self.mark_chosen(self._chosen)
