"""A small form that floats over the window. It is not modal: play goes on around it."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from gmdesk.panels.advice_row import AdviceRow
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import ENTER, STRETCH, Box, Elided, FacesEdit, Notice, button, column, is_plain, label, row
from gmdesk.widgets.scroll_area import FittedArea
from gmdesk.widgets.theme import em
from rules.core.action import Action, Offer
from rules.core.form import Form
from rules.refusal import Refusal
from rules.views.preview import Preview, percent, preview

EDGE = 8
"""Pixels that are kept clear at the window's edge."""
KEPT = "This is as you left it. Cancel clears it."


class Popover(Box):
    done = Signal()
    """Its action has been carried out."""

    def __init__(
        self, desk: Desk, near: QWidget, title: str, ask: Callable[[Form], Action], verb: str = "Apply", width: int = 30
    ) -> None:
        """It opens at the top left of `near`, in place of any other. `width` is in lines of text."""
        window = near.window()
        for other in window.findChildren(Popover):
            other._give_way()
        super().__init__("popover", title, window)
        self._desk, self._width = desk, width
        self._corner = near.mapTo(window, QPoint(em(1), em(2.6)))
        self._was_focused = QApplication.focusWidget()
        self._focused_name = (self._was_focused and self._was_focused.accessibleName()) or None
        self._name = (title, verb)
        self.form = FormView(ask)
        self.form.picks = desk.unfinished_forms.pop(self._name, {})
        kept = [label(KEPT, "muted")] if self.form.picks else []
        self.title, self.notice = Elided(title, "title"), Notice()
        self.advice = AdviceRow(self, self._take_offer, self._carry_out)
        self.confirm = button(verb, self.submit, "primary")
        self._area = FittedArea(self.form, lambda: window.height() - 2 * EDGE - em(9))
        self.faces = FacesEdit()
        self.faces.returnPressed.connect(self.submit)
        self.odds = label("", "muted")
        self.cancel = button("Cancel", self.dismiss)
        self.buttons = row(self.odds, self.faces, STRETCH, self.cancel, self.confirm)
        column(self.title, *kept, self._area, self.advice, self.notice, self.buttons, on=self, margin=0.9)
        self.form.submitted.connect(self.submit)
        self.form.changed.connect(self._show_preview)
        self.form.refresh()
        window.installEventFilter(self)
        desk.changed.connect(self._follow)
        self.show()
        self._place()
        if self.faces.isHidden():
            self.confirm.setFocus()
        else:
            self.faces.setFocus()
        self.form.focus_for_typing()

    def _follow(self) -> None:
        self.faces.clear_if_refused()
        self.form.refresh()

    def _show_preview(self) -> None:
        """An action that rolls gets its odds, and a field for real dice."""
        seen = Preview(title="")
        with suppress(Refusal):
            if self.form.value:
                seen = preview(self._desk.game, self._desk.table, self.form.value)
        self.faces.expect(len(seen.dice))
        self.faces.setVisible(bool(seen.dice))
        self.odds.setText("" if seen.chance is None else percent(seen.chance))
        self.advice.show_preview(seen)
        self.notice.say()

    def _place(self) -> None:
        """Its size follows from the window's and from what it holds, never from the size that it has."""
        room = self.window().rect().adjusted(EDGE, EDGE, -EDGE, -EDGE)
        width = min(em(self._width), room.width())
        height = self.heightForWidth(width)
        left, top = min(self._corner.x(), room.right() - width), min(self._corner.y(), room.bottom() - height)
        self.setGeometry(max(left, 0), max(top, 0), width, height)

    def _take_offer(self, offer: Offer) -> None:
        """An offer of the same kind as the form's action stands in for it, and any other only prepares it."""
        stands_in = type(offer.action) is type(self.form.value)
        if self._desk.do(offer.action, self.notice) and stands_in:
            self.dismiss()

    def submit(self) -> None:
        if not self.advice.holds_back():
            self._carry_out()

    def _carry_out(self) -> None:
        if self.form.value is None:
            self.notice.say(self.form.refusal)
        elif self._desk.do(self.form.value, self.notice, self.faces.typed()):
            self.done.emit()
            self.dismiss()
        else:
            self.faces.mark_refused()

    def _give_way(self) -> None:
        """To another form. What was written in this one is there again when it is next opened."""
        if not self.isHidden() and self.form.has_writing:
            self._desk.unfinished_forms[self._name] = self.form.picks
        self.dismiss()

    def dismiss(self) -> None:
        if self.isHidden():
            return
        self._desk.changed.disconnect(self._follow)
        # Left alone, the keyboard would fall to some text field, which would swallow the next shortcut.
        was, name = self._was_focused, self._focused_name
        # A page draws its buttons anew after an action, under the same names.
        still_there = (one for one in self.window().findChildren(QWidget) if one is was or one.accessibleName() == name)
        # Not to a field for dice: the next digit may be meant for a card that this form has just left.
        returning = (one for one in still_there if one.isVisible() and not isinstance(one, FacesEdit))
        next(returning, self.window()).setFocus()
        self.hide()
        self.deleteLater()

    def _is_typing(self, key: QKeyEvent) -> bool:
        """The player screen's function keys work with a form open too: blanking it cannot wait."""
        urgent = (one for one in self.window().actions() if one.property("topic") == "Players")
        is_urgent = not key.text() and any(QKeySequence(key.key()) in one.shortcuts() for one in urgent)
        return is_plain(key) and not is_urgent

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._is_typing(event):
            # Typing on a chip, a menu or a button of the form must fire none of the window's shortcuts.
            event.accept()
            return True
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._area.updateGeometry()
            self._place()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key goes on to the window, where it might roll."""
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in ENTER and not event.isAutoRepeat():
            self.submit()
