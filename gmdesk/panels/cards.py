"""The waiting cards, oldest first. They never block anything."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gmdesk.panels.desk import Desk
from gmdesk.panels.draw_button import draw_button
from gmdesk.widgets.fields.form_view import FormView, chain
from gmdesk.widgets.keyboards import usual_keys
from gmdesk.widgets.parts import STRETCH, Box, Elided, FacesEdit, Notice, button, column, row
from gmdesk.widgets.scroll_area import FittedArea
from gmdesk.widgets.sentence import Sentence
from gmdesk.widgets.text import caption, emphasised, key_names, tip
from gmdesk.widgets.theme import colors, em, is_large_text, space
from rules.core.form import Form
from rules.core.table import Option
from rules.refusal import Refusal
from rules.shared import cards
from rules.shared.cards import Answer, CardKind, Dismiss, Reply, RollAsShown
from rules.views.preview import percent, preview
from rules.words import dotted, plain

MOST_SHOWN = 12
MOST_OF_HEIGHT = 0.36
MOST_OF_HEIGHT_WITH_LARGE_TEXT = 0.35
MOST_KEYS = 9


class CardView(Box):
    typed = Signal()
    """It was answered from its field for real dice."""

    def __init__(self, desk: Desk, card: CardKind) -> None:
        super().__init__("waiting")
        self._desk, self.card = desk, card
        self._options: tuple[Option | None, ...] = ()
        self.buttons: list[QPushButton] = []
        self.prompt = Sentence()
        self.faces = FacesEdit(narrow=True)
        self.faces.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.faces.returnPressed.connect(self._answer_with_faces)
        self.form: FormView[Reply] = FormView(self._ask)
        self.form.leading = [self.prompt]
        self.form.changed.connect(self._show_preview)
        self.form.submitted.connect(self._submit)
        self.notice = Notice()
        self._drawing = [draw_button(desk, card.draws, self.form, self.notice)] if card.draws else []
        self.dismiss = button("✕", lambda: desk.do(Dismiss(card=self.card.id), self.notice), "quiet", "Dismiss")
        row(column(self.form, self.notice), self.dismiss, on=self, margin=0.3).setContentsMargins(space(0.7), 4, 2, 4)

    def start_on(self, card: CardKind) -> None:
        """Any card of its kind, with nothing left of the last."""
        self.card, self.form.picks = card, {}
        self.setObjectName(f"card {card.id}")
        self.faces.clear()

    @property
    def is_pressed(self) -> bool:
        return any(each.isDown() for each in self.findChildren(QPushButton))

    def _ask(self, form: Form) -> Reply:
        return self.card.ask(form, self._desk.scene())

    def refresh(self) -> None:
        self.faces.clear_if_refused()
        table = self._desk.table
        prompt = cards.prompt(table, self.card)
        self.prompt.setText(emphasised(prompt, colors()))
        self.setAccessibleName(plain(prompt))
        options = self.card.offered(self._desk.game, table) or (None,)
        if options != self._options:
            self._options = options
            self.buttons = [self._button(place, option) for place, option in enumerate(options)]
            self.form.trailing = [*self.buttons, self.faces] if self.card.rolls else [*self._drawing, *self.buttons]
        self.form.refresh()

    def _button(self, place: int, option: Option | None) -> QPushButton:
        return button("", lambda: self.answer(place), "" if option else "primary")

    def _action(self, place: int) -> Answer:
        option = self._options[place] or Option("", "")
        return Answer(card=self.card.id, option=option.id, choice=option.variant, extras=self.form.value or {})

    def _show_preview(self) -> None:
        self.notice.say()
        chance = stakes = ""
        if self.card.rolls:
            try:
                seen = preview(self._desk.game, self._desk.table, self._action(0))
                self.faces.expect(len(seen.dice))
                chance = "" if seen.chance is None else f" · {percent(seen.chance)}"
                stakes = seen.stakes
            except Refusal as refusal:
                self.notice.say(str(refusal))
        oldest = self._desk.table.cards[0].id == self.card.id
        only_answer = f"Roll{chance}" if self.card.rolls else "Apply"
        for place, (option, each) in enumerate(zip(self._options, self.buttons, strict=True), 1):
            text = option.label if option else only_answer
            each.setText(caption(text))
            each.setAccessibleName(text)
            key = key_names(usual_keys(f"Alt+{place}")) if oldest and place <= MOST_KEYS else ""
            each.setToolTip(tip(dotted(stakes, key)))

    def answer(self, place: int) -> bool:
        if place >= len(self._options):
            return False
        answered = self._desk.do(self._action(place), self.notice, self.faces.text())
        if not answered:
            self.faces.mark_refused()
        return answered

    def _submit(self) -> None:
        """Enter in a field takes the option that the field belongs to."""
        variants = [option.variant if option else "" for option in self._options]
        if len(variants) == 1 or self.form.picks.get("text"):
            self.answer(variants.index("other") if "other" in variants else 0)

    def _answer_with_faces(self) -> None:
        if self.answer(0):
            self.typed.emit()


class CardStack(QWidget):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self.views: list[CardView] = []
        self._spare: dict[str, CardView] = {}
        """By kind, the view of a card that has gone. Making one takes as long as the rest of a roll."""
        self._content = QWidget()
        self._list = column(STRETCH, on=self._content)
        self._list.setSpacing(space(0.25))
        self._area = FittedArea(self._content, self._most_height)
        self._count = Elided("", "caption")
        self.notice = Notice()
        self.roll_all = button("Roll all", self.roll_as_shown)
        column(row(self._count, STRETCH, self.roll_all), self.notice, self._area, on=self).setSpacing(space(0.25))
        parent.installEventFilter(self)
        desk.changed.connect(self.refresh)
        desk.restyled.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        waiting = cards.waiting(self._desk.table)
        known = {view.card.id: view for view in self.views}
        views = [
            known[card.id] if card.id in known and known[card.id].card == card else self._view(card)
            for card in waiting[:MOST_SHOWN]
        ]
        for gone in set(self.views) - set(views):
            self._put_away(gone)
        for place, view in enumerate(views):
            if self._list.indexOf(view) != place:
                self._list.insertWidget(place, view)
                chain([views[place - 1].dismiss if place else self.roll_all, view.form, view.dismiss])
            view.refresh()
            view.show()
        self.views = views
        self.notice.say()
        self.roll_all.setVisible(sum(card.rolls for card in waiting) > 1)
        self._count.setText(f"{len(waiting)} CARDS WAITING")
        in_view_at_once = 1 if is_large_text() else 2
        self._count.setVisible(len(waiting) > in_view_at_once or not self.roll_all.isHidden())
        self.setVisible(bool(waiting))

    def _view(self, card: CardKind) -> CardView:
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
        self._list.removeWidget(view)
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
        if event.type() == QEvent.Type.Resize:
            self._area.updateGeometry()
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
        return next((view for view in self.views if view.card.rolls), None)

    def focus_faces(self) -> None:
        """Go to the first card that takes real dice."""
        if view := self.oldest_wanting_dice():
            view.faces.setFocus()
            self._area.ensureWidgetVisible(view)
