"""The line of zones with everyone on it. A name is dragged to move, and clicked to select (C25)."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from gmdesk.panels.desk import Desk
from gmdesk.panels.order.zone_layout import Token, Zone, lay_out
from gmdesk.widgets.parts import Notice
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.text import caption
from gmdesk.widgets.theme import em, font
from rules.core.table import Combatant, Side
from rules.shared import distance, zone_names
from rules.words import dotted, shortened


def ask_for_names(desk: Desk, near: QWidget, *zones: int) -> None:
    """With no `zones`, for all that matter."""
    from gmdesk.panels.popover import Popover
    from rules.campaign.zone_names import ask

    title = "Name this zone" if zones else "Name the zones"
    Popover(desk, near, title, lambda form: ask(form, desk.scene(), zones), "Save")


def _name(combatant: Combatant) -> str:
    name = shortened(combatant.name, 16)
    if combatant.side == "ally":
        name = f"+ {name}"
    return f"({name})" if combatant.hidden else name


class ZoneStrip(QWidget):
    def __init__(self, desk: Desk, notice: Notice) -> None:
        super().__init__()
        self._desk, self._notice = desk, notice
        self.zones: list[Zone] = []
        self._drawn: object = None
        self._held: Token | None = None
        self._pressed_at = QPoint()
        self._dragged_to: QPoint | None = None
        self.setAccessibleName("Zones")
        self.setToolTip(
            "Drag someone to another zone, or click a zone's heading to name it. "
            "An ally has a +, and someone hidden is in brackets."
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        desk.changed.connect(self._refresh)
        desk.aimed.connect(self._refresh)
        desk.restyled.connect(self._restyle)
        self._restyle()

    def token_of(self, who: int) -> Token | None:
        return next((token for zone in self.zones for token in zone.tokens if token.combatant.id == who), None)

    def _restyle(self) -> None:
        self.setMinimumHeight(em(4.7))
        self._drawn = None
        self._refresh()

    def _refresh(self) -> None:
        desk, table = self._desk, self._desk.table
        everyone = [one for one in table.order() if one.state not in ("defeated", "fled", "dead")]
        everyone.sort(key=lambda one: get_args(Side).index(one.side))
        active = table.active.id if table.active else None
        places = [(one.id, one.name, one.side, one.zone, one.hidden) for one in everyone]
        actor = table.combatants.get(desk.actor or 0)
        is_measured = actor is not None and distance.is_measured(table, actor)
        drawn = places, active, is_measured, desk.actor, desk.target, desk.selection, table.zone_names, self.size()
        if drawn == self._drawn or not self.isVisible():
            return
        self._drawn, metrics = drawn, QFontMetrics(font(0.88))
        wanted = {*filter(None, (active, desk.actor, desk.target)), *desk.selection}
        named = {one.number: metrics.horizontalAdvance(one.name) + em(2) for one in table.zone_names}
        self.zones = lay_out(
            everyone, self.rect(), lambda one: metrics.horizontalAdvance(_name(one)) + em(1), wanted, named
        )
        self.setAccessibleDescription(
            dotted(*(f"{one.name} in {zone_names.in_words(table, one.zone)}" for one in everyone))
        )
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _zone_at(self, point: QPoint | None) -> Zone | None:
        return next((zone for zone in self.zones if point is not None and zone.rect.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = point = event.position().toPoint()
        self._held = self._dragged_to = None
        zone = self._zone_at(point)
        if not zone:
            return
        token = next((token for token in zone.tokens if token.rect.contains(point)), None)
        if token and event.button() == Qt.MouseButton.LeftButton:
            self._held = token
        elif token and token.combatant.id not in self._desk.selection:
            self._select(token.combatant.id)
        elif zone.unseen and zone.heading.contains(point):
            self._list_unseen(zone)
        elif zone.heading.contains(point) and event.button() == Qt.MouseButton.LeftButton:
            ask_for_names(self._desk, self, zone.number)

    def _select(self, who: int, adding: bool = False) -> None:
        if not adding:
            self._desk.select([who], who)
        elif who in self._desk.selection:
            self._desk.select([other for other in self._desk.selection if other != who])
        else:
            self._desk.select([*self._desk.selection, who])

    def _list_unseen(self, zone: Zone) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for one in zone.unseen:
            menu.addAction(caption(_name(one)), partial(self._select, one.id))
        menu.popup(self.mapToGlobal(zone.heading.bottomLeft()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        has_moved = (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if self._held and (has_moved or self._dragged_to is not None):
            self._dragged_to = point
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Only a click selects, so that moving someone does not change who rolls."""
        held, zone, is_click = self._held, self._zone_at(self._dragged_to), self._dragged_to is None
        self._held = self._dragged_to = None
        self.update()
        if held and is_click and held.combatant.id in self._desk.table.combatants:
            self._select(held.combatant.id, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        elif held and zone and zone.number != held.combatant.zone:
            self._desk.do(self._desk.game.move_to(held.combatant.id, zone.number), self._notice)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as surface:
            painter, over = RowPainter(surface), self._zone_at(self._dragged_to)
            for zone in self.zones:
                outline = painter.colors.accent_text if zone is over else ""
                painter.plate(zone.rect, painter.colors.card, 8, outline)
                self._draw_heading(painter, zone)
                for token in zone.tokens:
                    self._draw_token(painter, token.combatant, token.rect)
            if self._held and self._dragged_to is not None:
                carried = self._held.rect.translated(self._dragged_to - self._pressed_at)
                self._draw_token(painter, self._held.combatant, carried)

    def _draw_heading(self, painter: RowPainter, zone: Zone) -> None:
        room, number = zone.heading, str(zone.number).replace("-", "−")
        if zone.unseen:
            more = painter.text(room, f"+{len(zone.unseen)} ▾", painter.small, painter.colors.accent_text, right=True)
            room.setRight(more.left() - em(0.3))
        name = zone_names.name_of(self._desk.table, zone.number)
        short, full = ("", "") if name else (number, f"Zone {number}")
        if name:
            room.setLeft(painter.text(room, name, font(0.88, bold=True), painter.colors.text).right() + em(0.4))
        wordings = [short]
        actor = self._desk.table.combatants.get(self._desk.actor or 0)
        if actor and distance.is_measured(self._desk.table, actor):
            # How far the others are is then the map's to say (M5).
            wordings += [full, dotted(full, "counts only without a token")]
        elif actor:
            distances = self._desk.game.distances
            how_far = distances[min(abs(zone.number - actor.zone), len(distances) - 1)]
            wordings += [dotted(short, how_far), dotted(full, how_far)]
            if zone.number == actor.zone:
                wordings.append(dotted(full, f"{how_far} to {actor.name}"))
        metrics = QFontMetrics(painter.small)
        fitting = [text for text in wordings if metrics.horizontalAdvance(text) < room.width()]
        room.setWidth(max(room.width(), metrics.horizontalAdvance(short) + 1))
        painter.text(room, fitting[-1] if fitting else short, painter.small, painter.colors.muted)

    def _draw_token(self, painter: RowPainter, combatant: Combatant, rect: QRect) -> None:
        """Foes are square and the party round, so that colour is not all that tells them apart."""
        palette, active = painter.colors, self._desk.table.active
        ink, fill = {"foe": palette.badge("bad"), "ally": palette.badge("good")}.get(
            combatant.side, palette.badge("plain")
        )
        if combatant.hidden:
            ink, fill = palette.muted, palette.panel
        if active and active.id == combatant.id:
            ink, fill = palette.on_accent, palette.accent
        outline = palette.accent_text if combatant.id in self._desk.selection else ""
        painter.plate(rect, fill, 3 if combatant.side == "foe" else rect.height() / 2, outline)
        painter.text(rect.adjusted(em(0.45), 0, -em(0.3), 0), _name(combatant), painter.small, ink)
