"""The waiting cards, oldest first. They never block anything."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import chain
from gmdesk.widgets.parts import STRETCH, Elided, Notice, button, column, row
from gmdesk.widgets.scroll_area import FittedArea
from gmdesk.widgets.theme import em, is_large_text, space
from rules.shared import cards
from rules.shared.cards import CardKind, RollAsShown

if TYPE_CHECKING:
    from gmdesk.panels.card_view import CardView

MOST_SHOWN = 12
MOST_OF_HEIGHT = 0.36
MOST_OF_HEIGHT_WITH_LARGE_TEXT = 0.35


class CardList(FittedArea):
    def __init__(self, most: Callable[[], int]) -> None:
        content = QWidget()
        self.box = column(STRETCH, on=content)
        self.box.setSpacing(space(0.25))
        super().__init__(content, most)


class CardStack(QWidget):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self.views: list[CardView] = []
        self._spare: dict[str, CardView] = {}
        """By kind, the view of a card that has gone. Making one takes as long as the rest of a roll."""
        self._count = Elided("", "caption")
        self.notice = Notice()
        self.roll_all = button("Roll all", self.roll_as_shown)
        self._box = column(row(self._count, STRETCH, self.roll_all), self.notice, on=self)
        self._box.setSpacing(space(0.25))
        parent.installEventFilter(self)
        desk.changed.connect(self.refresh)
        desk.restyled.connect(self.refresh)
        self.refresh()

    @cached_property
    def _list(self) -> CardList:
        """It is made with the first card."""
        made = CardList(self._most_height)
        self._box.addWidget(made)
        return made

    def refresh(self) -> None:
        waiting = cards.waiting(self._desk.table)
        known = {view.card.id: view for view in self.views}
        views = [
            known[card.id] if card.id in known and known[card.id].card == card else self._view(card)
            for card in waiting[:MOST_SHOWN]
        ]
        arrived = [view for view in views if view not in self.views]
        departed, focused = set(self.views) - set(views), self.window().focusWidget()
        for gone in departed:
            self._put_away(gone)
        for place, view in enumerate(views):
            if self._list.box.indexOf(view) != place:
                self._list.box.insertWidget(place, view)
                chain([views[place - 1].dismiss if place else self.roll_all, view.form, view.dismiss])
            view.refresh()
            view.show()
        self.views = views
        self.notice.say()
        self.roll_all.setVisible(sum(card.rolls for card in waiting) > 1)
        self._count.setText(f"{len(waiting)} CARDS WAITING")
        # In a small window even the second may be out of sight.
        self._count.setVisible(len(waiting) > 1)
        self.setVisible(bool(waiting))
        for gone, view in product(departed, arrived):
            view.take_over_writing(gone, focused)

    def _view(self, card: CardKind) -> CardView:
        from gmdesk.panels.card_view import CardView

        view = self._spare.pop(card.kind, None)
        if not view:
            view = CardView(self._desk, card)
            view.typed.connect(self.focus_faces)
        view.start_on(card)
        return view

    def _put_away(self, view: CardView) -> None:
        if view.isAncestorOf(self.window().focusWidget()):
            self.window().setFocus()
        # A press that began on this card must not end on the next.
        if view.is_pressed or view.card.kind in self._spare:
            view.deleteLater()
        else:
            self._spare[view.card.kind] = view
        self._list.box.removeWidget(view)
        view.hide()

    def _most_height(self) -> int:
        parent = self.parentWidget()
        share = MOST_OF_HEIGHT_WITH_LARGE_TEXT if is_large_text() else MOST_OF_HEIGHT
        return max(round(parent.height() * share) if parent else 0, em(2.8))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ParentChange and (parent := self.parentWidget()):
            parent.installEventFilter(self)
        super().changeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The parent's height limits the stack's, and never depends on it."""
        if event.type() == QEvent.Type.Resize and self.views:
            self._list.updateGeometry()
        return False

    def roll_as_shown(self) -> None:
        action = RollAsShown(
            replies={view.card.id: view.form.value or {} for view in self.views},
            faces={view.card.id: view.faces.text() for view in self.views},
        )
        self._desk.do(action, self.notice if self.isVisible() else None)

    def answer_oldest(self, place: int) -> None:
        if self.views:
            self.views[0].answer(place)

    def oldest_wanting_dice(self) -> CardView | None:
        return next((view for view in self.views if view.card.takes_dice), None)

    def focus_faces(self) -> None:
        """Go to the first card that takes real dice."""
        if view := self.oldest_wanting_dice():
            view.faces.setFocus()
            self._list.ensureWidgetVisible(view)
