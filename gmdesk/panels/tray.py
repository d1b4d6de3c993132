"""The dice tray: who rolls what, the exact odds and cost, and the dice."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QSpinBox, QWidget

from gmdesk.model.campaign import Change
from gmdesk.panels.desk import Desk, turn_moved
from gmdesk.widgets.controls import chip
from gmdesk.widgets.dice_view import DiceView
from gmdesk.widgets.form_view import FormView
from gmdesk.widgets.parts import STRETCH, Box, Elided, FacesEdit, Notice, button, column, label, row, scrolling
from gmdesk.widgets.picker import Picker
from gmdesk.widgets.text import caption, html, tip
from gmdesk.widgets.theme import colors, em, space
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Mode
from rules.core.table import Character, Combatant, Foe, Roll
from rules.refusal import Refusal
from rules.shared.free_roll import FREE_ROLL
from rules.views.preview import Preview, percent, preview
from rules.words import dotted


class Tray(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "Dice tray")
        self._desk = desk
        self.modes = desk.game.tray_pages
        self.mode = self._mode_for_turn()
        self._last_actor = desk.actor
        self._roll = desk.table.last_roll
        self._fitted = True
        self._build()
        self.form.changed.connect(self._show_preview)
        self.form.submitted.connect(self.roll)
        self.faces.returnPressed.connect(self.roll)
        desk.changed.connect(self._saved)
        desk.aimed.connect(self._refresh)
        desk.restyled.connect(self._show_roll)
        desk.restyled.connect(self._refresh)
        self._show_roll()
        self._refresh()

    def _build(self) -> None:
        self.actor, self.target = self._picker("Who rolls"), self._picker("Foe")
        self._arrow = label("→", "muted")
        self.tabs = {mode.id: self._tab(mode) for mode in self.modes}
        self._tabs = QWidget()
        row(*self.tabs.values(), on=self._tabs).setSpacing(space(0.25))
        self.page = Picker()
        self.page.setAccessibleName("Kind of roll")
        self.page.currentIndexChanged.connect(lambda place: self.open(self.modes[place]))
        header = row(self.actor, self._arrow, self.target, STRETCH, self._tabs, self.page)
        self.form: FormView[Action] = FormView(self._ask)
        self.chance, self.stakes, self.notice = label("", "figure"), label("", "muted", wrap=True), Notice()
        self.stakes.setMinimumWidth(1)
        self.roll_button = button("Roll", self.roll, "primary", "Enter")
        self.roll_button.setMinimumWidth(96)
        self.faces = FacesEdit()
        self.offer = button("", self._take_offer)
        self.call = button("Call…", role="quiet")
        self.dice, self.roll_title, self.outcome = DiceView(), Elided("", "caption"), label()
        self.outcome.setTextFormat(Qt.TextFormat.RichText)
        self.outcome.setWordWrap(True)
        for centred in (self.roll_title, self.outcome):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._result = QWidget()
        column(self.roll_title, self.dice, self.outcome, on=self._result).setSpacing(space(0.15))
        odds = row(self.chance, self.stakes, self.notice)
        odds.setStretch(1, 1)
        odds.setStretch(2, 1)
        area = scrolling(self.form)
        area.setMinimumHeight(1)
        asking = column(area, odds, row(self.roll_button, self.faces, self.offer, STRETCH, self.call))
        asking.setStretch(0, 1)
        body = row(asking, self._result)
        body.setStretch(0, 3)
        body.setStretch(1, 1)
        self._result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        column(header, body, on=self, margin=0.7)

    def _picker(self, name: str) -> Picker:
        picker = Picker(most=20)
        picker.setAccessibleName(name)
        picker.currentIndexChanged.connect(lambda: self._desk.point_at(int(picker.currentData())))
        return picker

    def _tab(self, mode: Mode) -> QPushButton:
        tab = chip(lambda: self.open(mode))
        tab.setText(caption(mode.label))
        return tab

    def _ask(self, form: Form) -> Action:
        return self.mode.ask(form, self._desk.scene())

    def _mode_for_turn(self) -> Mode:
        return self._desk.game.usual_page(self._desk.table)

    def open(self, mode: Mode) -> None:
        if mode is not self.mode:
            self.mode, self.form.picks = mode, {}
        self._refresh()

    def type_face(self, digit: str) -> None:
        """A digit pressed anywhere in the window is meant for a die."""
        if self.faces.isVisible():
            self.faces.type_digit(digit)

    def roll(self) -> None:
        action, picks, faces = self.form.value, self.form.picks, self.faces.typed()
        # Beforehand, so that the refresh which follows the roll is the only one, and finds the field empty.
        self._forget_picks()
        self.faces.clear()
        if action and self._desk.do(action, self.notice, faces):
            if isinstance(self.window().focusWidget(), QSpinBox):
                # The next digit is meant for a die, not for the bonus.
                self.window().setFocus()
        else:
            self.form.picks = picks
            self.faces.setText(faces)
            self.faces.mark_refused()

    def _forget_picks(self) -> None:
        self.form.picks = {key: value for key, value in self.form.picks.items() if key in self.mode.keeps}

    def _take_offer(self) -> None:
        if self._desk.do(self._offered, self.notice, self.faces.text()):
            self.faces.clear()
        else:
            self.faces.mark_refused()

    def _saved(self, change: Change) -> None:
        table = self._desk.table
        if turn_moved(change.before, table):
            self.faces.clear()
        if turn_moved(change.before, table) and not self._being_typed_in():
            self.mode, self.form.picks = self._mode_for_turn(), {}
        if change.rolls or change.how != "do":
            self._roll = change.rolls[-1] if change.rolls else table.last_roll
            self._show_roll(tumble=bool(change.rolls) and self._desk.tumble)
        self._refresh()

    def _being_typed_in(self) -> bool:
        focused = self.form.focusWidget()
        return isinstance(focused, QLineEdit) and focused.hasFocus() and bool(focused.text())

    def _refresh(self) -> None:
        desk, table = self._desk, self._desk.table
        self.faces.clear_if_refused()
        if desk.actor != self._last_actor:
            self._forget_picks()
        self._last_actor = desk.actor
        _offer(self.actor, [*table.every(Character)], desk.actor, self.mode is not FREE_ROLL)
        _offer(self.target, [foe for foe in table.every(Foe) if not foe.out], desk.target, self.mode.against_foe)
        self._arrow.setVisible(not self.target.isHidden() and not self.actor.isHidden())
        self._arrow.setText("→" if self.mode is self.modes[0] else "←")
        for mode, tab in self.tabs.items():
            tab.setChecked(mode == self.mode.id)
        self.page.offer(tuple(Choice(mode.id, mode.label) for mode in self.modes), self.mode.id)
        # Both need the same room, so that the choice between them cannot change the width that decides it.
        for kinds in (self._tabs, self.page):
            kinds.setMinimumWidth(em(4))
        offers = desk.game.offers(table, desk.actor) if desk.actor else []
        self.offer.setVisible(bool(offers))
        if offers:
            self._offered = offers[0].action
            self.offer.setText(caption(offers[0].label))
        self.form.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where the tabs would be clipped, a menu stands in for them."""
        fits = self.width() > self._tabs.sizeHint().width() + em(13)
        self._tabs.setVisible(fits)
        self.page.setVisible(not fits)
        if fits != self._fitted:
            self._fitted = fits
            self._show_preview()

    def _show_preview(self) -> None:
        seen, refusal = None, self.form.refusal
        if self.form.value:
            try:
                seen = preview(self._desk.game, self._desk.table, self.form.value)
            except Refusal as cause:
                refusal = str(cause)
        self.notice.say(refusal)
        self.roll_button.setEnabled(seen is not None)
        self.roll_button.setText("Apply" if seen and not seen.dice else "Roll")
        self.faces.setVisible(not seen or bool(seen.dice))
        self.chance.setVisible(seen is not None and seen.chance is not None)
        self.stakes.setVisible(seen is not None)
        if seen:
            self.faces.expect(len(seen.dice))
            self.chance.setText("" if seen.chance is None else percent(seen.chance))
            self.stakes.setText(_stakes(seen, brief=self._tabs.isHidden()))
            self.stakes.setToolTip(tip(dotted(_stakes(seen), seen.stakes) if len(seen.shares) > 2 else ""))
            if not self._roll:
                self.dice.show_dice(seen.dice, blank=True)

    def _show_roll(self, tumble: bool = False) -> None:
        roll = self._roll or Roll(title="", dice=(), meaning="")
        self.dice.show_dice(roll.dice, tumble=tumble)
        self.roll_title.setText(roll.title)
        meaning = f'<b style="color:{colors().ink(roll.tone)}">{html(roll.meaning)}</b>'
        if roll.detail:
            meaning += f'<br><span style="color:{colors().muted}">{html(roll.detail)}</span>'
        self.outcome.setText(meaning)


def _offer(picker: Picker, among: list[Combatant], chosen: int | None, wanted: bool) -> None:
    picker.setVisible(wanted and bool(among))
    picker.offer(tuple(Choice(str(one.id), one.name) for one in among), str(chosen))


def _stakes(seen: Preview, brief: bool = False) -> str:
    if seen.chance is None:
        return seen.stakes or seen.title
    if len(seen.shares) > 2 and brief:
        return f"needs {seen.needs}+"
    if len(seen.shares) > 2:
        shares = (f"{share.meaning.lower()} {percent(share.chance)}" for share in reversed(seen.shares))
        return dotted(*(share.replace(" ", "\N{NO-BREAK SPACE}") for share in shares))
    return dotted(f"needs {seen.needs}+" if seen.needs else "cannot succeed", seen.stakes)
