"""The dice tray: who rolls what, the exact odds and cost, and the dice."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QSpinBox, QWidget

from gmdesk.model.campaign import Change
from gmdesk.panels.advice_row import AdviceRow
from gmdesk.panels.desk import Desk, turn_moved
from gmdesk.panels.roll_result import RollResult
from gmdesk.widgets.fields.controls import chip
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.fields.picker import Picker
from gmdesk.widgets.parts import STRETCH, Box, FacesEdit, Notice, button, column, label, row, scrolling
from gmdesk.widgets.text import caption, tip
from gmdesk.widgets.theme import em, is_large_text, space
from rules.core.action import Action, Offer
from rules.core.form import Choice, Form
from rules.core.scene import Mode
from rules.core.summary import FoeMove
from rules.core.table import Character, Combatant, Foe
from rules.refusal import Refusal
from rules.shared.free_roll import FREE_ROLL
from rules.views.preview import Preview, percent, preview
from rules.words import dotted

OPTIONS_HEIGHT = 3.6
NARROW = 30
"""Both in lines of text."""


class Tray(Box):
    move_changed = Signal(object)
    """The move that it is set up for, after the id of whoever makes it; or None."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "Dice tray")
        self._desk = desk
        self.modes = desk.game.tray_pages
        self.mode = self._mode_for_turn()
        self._last_actor = desk.actor
        self._last_mover: int | None = None
        self._roll = desk.table.last_roll
        self._fitted, self._narrow = True, False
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
        self.call, self.intrude = button("Call…", role="quiet"), button("Intrude…", role="quiet")
        for shown, form in ((self.call, self._desk.game.call_form), (self.intrude, self._desk.game.intrude_form)):
            if not form:
                shown.hide()
        self._header = row(self._tabs, self.page, STRETCH, self.call, self.intrude)
        self.form: FormView[Action] = FormView(self._ask)
        self.form.shows_rare = False
        self.options = button("Options", self.toggle_options, "quiet")
        self.options.setCheckable(True)
        self.advice = AdviceRow(self, self._take_advice, self._carry_out)
        self.chance, self.stakes, self.notice = label("", "figure"), label("", "muted", wrap=True), Notice()
        self.stakes.setMinimumWidth(1)
        self.roll_button = button("Roll", self.roll, "primary", "Enter")
        self.roll_button.setMinimumWidth(96)
        self.faces = FacesEdit()
        self.offer = button("", self._take_offer)
        self.result = RollResult()
        odds = row(self.chance, self.stakes, self.notice)
        odds.setStretch(1, 1)
        odds.setStretch(2, 1)
        area = scrolling(self.form)
        area.setMinimumHeight(1)
        who = row(self.actor, self._arrow, self.target, STRETCH)
        buttons = row(self.roll_button, self.faces, self.offer, STRETCH, self.options)
        asking = column(who, area, self.advice, odds, buttons)
        asking.setStretch(1, 1)
        asking.setSpacing(space(0.33))
        self._body = row(asking)
        self._body.setStretch(0, 4)
        self._body.addWidget(self.result, 1)
        column(self._header, self._body, on=self, margin=0.6).setStretch(1, 1)

    def _picker(self, name: str) -> Picker:
        picker = Picker(most=20)
        picker.setAccessibleName(name)
        picker.setPlaceholderText("Choose…")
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
        if not self._suits_actor() and self._desk.character:
            self._desk.point_at(self._desk.character)
        self._refresh()

    def _suits_actor(self) -> bool:
        return self.mode.for_allies or self.mode is FREE_ROLL or not self._desk.scene().ally

    def toggle_options(self) -> None:
        self.form.shows_rare = not self.form.shows_rare
        self.options.setChecked(self.form.shows_rare)
        grows = self.form.shows_rare and not is_large_text()
        self.setMinimumHeight(self.height() + em(OPTIONS_HEIGHT) if grows else 0)
        self.form.refresh()

    def set_up(self, who: int, move: FoeMove) -> None:
        """Turn to an attack or a move of a foe or an ally."""
        self.mode = next(mode for mode in self.modes if mode.id == move.page)
        self._desk.point_at(who)
        self.form.picks = dict(move.picks)
        self._refresh()

    def _mover(self) -> Foe | None:
        """The foe or ally whose moves this page offers."""
        scene = self._desk.scene()
        if self.mode.on_foes_turn:
            return scene.target_as(Foe) if scene.target else None
        return scene.ally

    def _moves(self) -> list[FoeMove]:
        mover = self._mover()
        moves = self._desk.game.foe_moves(self._desk.table, mover) if mover else []
        return [move for move in moves if move.page == self.mode.id]

    def move_picks(self) -> dict[str, str]:
        """The picks that say which of a foe's attacks or moves it is."""
        keys = {key for move in self._moves() for key in move.picks}
        return {key: value for key, value in self.form.picks.items() if key in keys}

    def tell_move(self) -> None:
        moves, picks = self._moves(), self.move_picks()
        chosen = next((move for move in moves if picks.items() <= move.picks.items()), None)
        self.move_changed.emit((self._last_mover, chosen) if chosen else None)

    def type_face(self, digit: str) -> None:
        """A digit pressed anywhere in the window is meant for a die."""
        if self.faces.isVisible():
            self.faces.type_digit(digit)

    def roll(self) -> None:
        if not self._suggested() and not self.advice.holds_back():
            self._carry_out()

    def _carry_out(self) -> None:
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
        """A foe's attack stays chosen, for its next victim."""
        kept = {key: value for key, value in self.form.picks.items() if key in self.mode.keeps}
        self.form.picks = kept | self.move_picks()

    def _take_advice(self, offer: Offer) -> None:
        """An offer of the same kind as the roll stands in for it, and any other only prepares it."""
        stands_in = type(offer.action) is type(self.form.value)
        if self._desk.do(offer.action, self.notice) and stands_in:
            self._forget_picks()
            self.form.refresh()

    def _suggested(self) -> tuple[Combatant, Combatant] | None:
        """One who has fallen or gone, and who would be in their place if the GM agreed."""
        desk = self._desk
        if desk.lost_target and desk.target and self.mode.against_foe:
            return desk.lost_target, desk.table.combatants[desk.target]
        if desk.lost_actor and desk.actor and self.mode is not FREE_ROLL:
            return desk.lost_actor, desk.table.combatants[desk.actor]
        return None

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
        if change.before.fight and not table.fight and self.mode.against_foe and not table.standing_foes():
            self.mode, self.form.picks = next(mode for mode in self.modes if not mode.against_foe), {}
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
        if not self._suits_actor():
            self.mode, self.form.picks = self._mode_for_turn(), {}
        self._drop_stale_picks()
        allies = [one for one in table.every(Foe) if one.side == "ally" and (not one.out or one.id == desk.actor)]
        actors = [*table.every(Character), *(allies if self.mode.for_allies else ())]
        _offer(self.actor, actors, None if desk.lost_actor else desk.actor, self.mode is not FREE_ROLL)
        _offer(self.target, [*table.standing_foes()], None if desk.lost_target else desk.target, self.mode.against_foe)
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

    def _drop_stale_picks(self) -> None:
        mover = self._mover()
        mover_id = mover.id if mover else None
        if self._desk.actor != self._last_actor:
            self._forget_picks()
        if mover_id != self._last_mover:
            for key in self.move_picks():
                del self.form.picks[key]
        self._last_actor, self._last_mover = self._desk.actor, mover_id

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where the tabs would be clipped, a menu stands in for them."""
        self._place_result(narrow=self.width() < em(NARROW))
        fits = self.width() > self._tabs.sizeHint().width() + em(11)
        self._tabs.setVisible(fits)
        self.page.setVisible(not fits)
        if fits != self._fitted:
            self._fitted = fits
            self._show_preview()

    def _place_result(self, narrow: bool) -> None:
        """Beside the form, or where that would squeeze the form, above it."""
        if narrow != self._narrow:
            self._narrow = narrow
            if narrow:
                self._body.removeWidget(self.result)
                self._header.insertWidget(self._header.indexOf(self.page) + 1, self.result, 1)
            else:
                self._header.removeWidget(self.result)
                self._body.addWidget(self.result, 1)
            self.result.set_in_one_line(narrow)

    def _show_preview(self) -> None:
        seen, refusal = None, self.form.refusal
        if self.form.value:
            try:
                seen = preview(self._desk.game, self._desk.table, self.form.value)
            except Refusal as cause:
                refusal = str(cause)
        self.notice.say(refusal)
        self.tell_move()
        self.options.setVisible(self.form.has_rare)
        if suggested := self._suggested():
            lost, following = suggested
            choose = partial(self._desk.select, [following.id], following.id)
            self.advice.say(f"{lost.name} has fallen or gone. Who is next?", f"Choose {following.name}", choose)
        else:
            self.advice.show_preview(seen)
        self.roll_button.setEnabled(seen is not None and not suggested)
        self.roll_button.setText("Apply" if seen and not seen.dice else "Roll")
        takes_dice = not seen or bool(seen.dice)
        if self.faces.hasFocus() and not takes_dice:
            # Left alone, the keyboard would fall to the next text field, which would swallow every shortcut.
            self.window().setFocus()
        self.faces.setVisible(takes_dice)
        self.chance.setVisible(seen is not None and seen.chance is not None)
        self.stakes.setVisible(seen is not None)
        if seen:
            self.faces.expect(len(seen.dice))
            self.chance.setText("" if seen.chance is None else percent(seen.chance))
            self.stakes.setText(_stakes(seen, brief=self._tabs.isHidden()))
            self.stakes.setToolTip(tip(dotted(_stakes(seen), seen.stakes) if len(seen.shares) > 2 else ""))
            if not self._roll:
                self.result.dice.show_dice(seen.dice, blank=True)

    def _show_roll(self, tumble: bool = False) -> None:
        self.result.show_roll(self._roll, tumble)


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
