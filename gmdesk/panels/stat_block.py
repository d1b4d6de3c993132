"""The whole stat block of the foe or ally who is in view. A click on an attack or a move sets up the tray."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gmdesk.model.foe_listing import FoeListing
from gmdesk.panels.desk import Desk
from gmdesk.panels.order.combatant_model import tags_of
from gmdesk.panels.stage import StageView
from gmdesk.widgets.parts import STRETCH, button, column, label, rich, row
from gmdesk.widgets.rebuilt_area import RebuiltArea
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, em, font, is_large_text, space
from rules.core.summary import FoeMove
from rules.core.table import Foe
from rules.words import dotted

EMPTY = "A foe's figures, attacks and notes are shown here. Add one with the + on the left."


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

    def __init__(self, desk: Desk, listing: FoeListing[Any]) -> None:
        super().__init__("Stat block")
        self._desk, self._listing = desk, listing
        self._drawn: object = None
        self._chosen: tuple[int, FoeMove] | None = None
        self._buttons: list[tuple[tuple[int, FoeMove], MoveButton]] = []
        self.heading, self.edit = rich(), button("Edit…", role="quiet")
        self.area = RebuiltArea(self._draw)
        self.area.setAccessibleName("Attacks, text and note")
        # It has the room that the cards leave, and scrolls if that is too little.
        self.area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        row(self.edit, on=self.tools)
        box = column(self.heading, self.area, on=self)
        box.setStretch(1, 1)
        box.setSpacing(space(0.2))
        desk.changed.connect(self._refresh)
        desk.aimed.connect(self._refresh)
        desk.restyled.connect(self._refresh)
        self._refresh()

    @property
    def foe(self) -> Foe | None:
        found = self._desk.table.combatants.get(self._desk.viewed or 0)
        return found if isinstance(found, Foe) else None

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

    def _refresh(self) -> None:
        foe = self.foe
        self.heading.setText(self._heading(foe) if foe else "")
        self.heading.setVisible(foe is not None)
        self.edit.setVisible(foe is not None)
        # A roll changes only the heading, and should not pay for new widgets.
        body = (foe.id, self._moves(foe), foe.text, foe.note, foe.out) if foe else None
        if (body, colors(), em()) != self._drawn:
            self._drawn = body, colors(), em()
            self.area.redraw()

    def _heading(self, foe: Foe) -> str:
        palette, listing = colors(), self._listing
        summary = self._desk.game.summary(self._desk.table, foe)
        figures = [f"{meter.label}&nbsp;<b>{meter.value}</b>/{meter.most}" for meter in summary.meters]
        if all(meter.label != listing.scale_name for meter in summary.meters):
            figures.insert(0, f"{listing.scale_name}&nbsp;<b>{listing.scale(foe)}</b>")
        moves = {move.name for move in self._moves(foe)}
        for threat in listing.threats(foe):
            if moves.isdisjoint((threat.name, threat.figure)):
                figures.append(f"{html(threat.name)}&nbsp;<b>{html(threat.figure)}</b>")
        for tag in tags_of(self._desk, foe, summary):
            figures.append(f'<i style="color:{palette.badge(tag.tone)[0]}">{html(tag.text)}</i>')
        name = f'<b style="font-size:{font(1 if is_large_text() else 1.3).pointSizeF():.1f}pt">{html(foe.name)}</b>'
        return f"{name} &nbsp; {dotted(*figures)}"

    def _draw(self) -> QWidget:
        foe, self._buttons = self.foe, []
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
            words.append(rich(html(foe.text)))
        if not (words or self._buttons):
            words.append(label("No moves or notes yet. Write some with Edit…", "muted", wrap=True))
        body = QWidget()
        column(*(shown for _, shown in self._buttons), *words, STRETCH, on=body).setSpacing(space(0.22))
        return body

    def _choose(self, who: int, move: FoeMove) -> None:
        if self.isAncestorOf(self.window().focusWidget()):
            # So that Enter now rolls.
            self.window().setFocus()
        self.move_chosen.emit(who, move)
        self.mark_chosen(self._chosen)
