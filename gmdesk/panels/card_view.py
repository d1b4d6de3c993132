"""One waiting card: its prompt, its fields and its answers."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gmdesk.panels.desk import Desk
from gmdesk.panels.draw_button import draw_button
from gmdesk.widgets.fields.controls import Text
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.keyboards import usual_keys
from gmdesk.widgets.parts import Box, FacesEdit, Notice, button, column, row
from gmdesk.widgets.sentence import Sentence
from gmdesk.widgets.text import caption, emphasised, key_names, tip
from gmdesk.widgets.theme import colors, space
from rules.core.form import Form
from rules.core.table import Option
from rules.refusal import Refusal
from rules.shared import cards
from rules.shared.cards import Answer, CardKind, Dismiss, Reply
from rules.views.preview import percent, preview
from rules.words import dotted, plain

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

    def take_over_writing(self, gone: "CardView", focused: QWidget | None) -> None:
        """A player may answer their half of a card while the GM is writing in it, and the GM's half is a new card."""
        if not gone.form.has_writing or (self.card.who or self.card.target) != (gone.card.who or gone.card.target):
            return
        for key, text in gone.form.picks.items():
            if (old := gone.form.control(key)) and isinstance(new := self.form.control(key), Text):
                # A player's own words come first.
                if not (self.form.value or {}).get(key):
                    self.form.pick(key, text)
                if focused and old.isAncestorOf(focused):
                    new.setFocus()
                    new.edit.end(False)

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
            self.form.trailing = (
                [*self.buttons, self.faces] if self.card.takes_dice else [*self._drawing, *self.buttons]
            )
        self.form.refresh()

    def _button(self, place: int, option: Option | None) -> QPushButton:
        return button("", lambda: self.answer(place), "" if option else "primary")

    def _action(self, place: int) -> Answer:
        option = self._options[place] or Option("", "")
        return Answer(card=self.card.id, option=option.id, choice=option.variant, extras=self.form.value or {})

    def _show_preview(self) -> None:
        self.notice.say()
        chance = stakes = ""
        if self.card.takes_dice:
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
        answered = self._desk.do(self._action(place), self.notice, "" if place else self.faces.text())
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
