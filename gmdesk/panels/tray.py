"""The dice tray: a sentence that says who rolls what, and a button with its exact odds and cost."""

from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from gmdesk.model.campaign import Change
from gmdesk.panels.advice_row import AdviceRow
from gmdesk.panels.at_hand import AtHand
from gmdesk.panels.desk import Desk, turn_moved
from gmdesk.panels.roll_result import RollResult
from gmdesk.panels.stakes import Outcomes, Stakes
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.fields.picker import Picker
from gmdesk.widgets.held_button import HeldButton
from gmdesk.widgets.parts import Box, FacesEdit, Notice, button, column, label, row, set_role
from gmdesk.widgets.scroll_area import FittedArea
from gmdesk.widgets.text import caption
from gmdesk.widgets.theme import space
from rules.core.action import Action, Advice, Offer
from rules.core.form import Choice, Form
from rules.core.scene import Mode
from rules.core.summary import FoeMove
from rules.core.table import Character, Combatant, Foe
from rules.refusal import Refusal
from rules.shared.belongings import active
from rules.shared.fight import End, GiveTurn, Next
from rules.shared.free_roll import FREE_ROLL
from rules.views.preview import Preview, percent, preview

MOST_OF_WINDOW = 0.25
"""The sentence scrolls beyond this share of the window's height."""


def _is_number_box(widget: QWidget | None) -> bool:
    return widget is not None and widget.inherits("QSpinBox")


class Tray(Box):
    move_changed = Signal(object)
    """The move that it is set up for, after the id of whoever makes it; or None."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "Dice tray")
        self._desk = desk
        self.mode = self._usual_page()
        self._last_actor = desk.actor
        self._last_mover: int | None = None
        self._roll = desk.table.last_roll
        self._offered: Offer | None = None
        self._build()
        self.form.changed.connect(self._show_preview)
        self.form.picked.connect(self._take_up)
        self.form.submitted.connect(self.roll)
        self.faces.returnPressed.connect(self.roll)
        self.faces.textEdited.connect(self._take_up)
        desk.changed.connect(self._saved)
        desk.aimed.connect(self._aimed)
        desk.restyled.connect(self._show_all)
        self._show_all()

    def _show_all(self) -> None:
        self.result.show_roll(self._roll, tumble=False)
        self._refresh()

    @property
    def modes(self) -> tuple[Mode, ...]:
        return self._desk.game.tray_pages

    @cached_property
    def actor(self) -> Picker:
        """It is made when it is first needed, as a drop-down is slow to style and most launches show none here."""
        made = Picker(most=20)
        made.setParent(self.form)
        made.setAccessibleName("Who rolls")
        made.setPlaceholderText("Choose…")
        made.currentIndexChanged.connect(lambda: self._desk.point_at(int(made.currentData())))
        return made

    def _build(self) -> None:
        self.kind = button("", role="menu", hint="The kind of roll")
        self.form: FormView[Action] = FormView(self._ask)
        self.form.shows_rare, self.form.leading = False, [self.kind]
        self.form.set_parts(self.form.leading)
        self.advice, self.notice = AdviceRow(self, self._take_advice, self._carry_out), Notice()
        self.offer = HeldButton(self._take_offer)
        self.roll_button, self.faces = HeldButton(self._press, "primary"), FacesEdit(narrow=True)
        self.faces.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.chance, self.stakes, self.outcomes = label("", "figure"), Stakes(), Outcomes()
        self.options = button("Options", self.toggle_options, "quiet")
        self.options.setCheckable(True)
        self.result = RollResult()
        pressing = Flow(gap=0.33)
        pressing.set_parts([self.roll_button, self.faces, self.chance, self.options])
        # The tray grows upward, so what comes and goes is at its top, where it moves nothing.
        remarks = row(column(self.advice, self.notice))
        remarks.setStretch(0, 1)
        remarks.addWidget(self.offer, alignment=Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        sentence = FittedArea(self.form, lambda: round(self.window().height() * MOST_OF_WINDOW))
        asking = column(sentence, self.outcomes, pressing, self.stakes)
        asking.setSpacing(space(0.5))
        asking.setStretch(0, 1)
        body = row(asking)
        body.addWidget(self.result, alignment=Qt.AlignmentFlag.AlignBottom)
        self.at_hand = AtHand()
        column(self.at_hand, remarks, body, on=self, margin=0.6)

    def _ask(self, form: Form) -> Action:
        try:
            action = self.mode.ask(form, self._desk.scene())
            form.require_picks()
            return action
        finally:
            form.fields = self.mode.sentence.of(form.fields)

    def open(self, mode: Mode) -> None:
        if mode is not self.mode:
            self.mode, self.form.picks = mode, {}
        if not self._suits_actor() and self._desk.character:
            self._desk.point_at(self._desk.character)
        self._refresh()
        self._take_up()

    def set_up(self, who: int, move: FoeMove) -> None:
        """Turn to an attack or a move of a foe or an ally."""
        self.mode = next(mode for mode in self.modes if mode.id == move.page)
        self._desk.point_at(who)
        self.form.picks = dict(move.picks)
        self._refresh()
        self._take_up()

    def _take_up(self) -> None:
        """The GM has made a pick, and so knows what the button means. Digits and Enter are then for the tray."""
        self._desk.is_setting_up = True
        self.roll_button.release()
        self.offer.release()
        focused = self.window().focusWidget()
        if (isinstance(focused, QLineEdit) or _is_number_box(focused)) and not self.isAncestorOf(focused):
            self.window().setFocus()

    def _suits_actor(self) -> bool:
        return self.mode.for_allies or self.mode is FREE_ROLL or not self._desk.scene().ally

    def toggle_options(self) -> None:
        self.form.shows_rare = not self.form.shows_rare
        self.options.setChecked(self.form.shows_rare)
        self.form.refresh()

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
        self.roll_button.press()

    def _press(self) -> None:
        if self.form.value and not self._suggested() and not self.advice.holds_back():
            self._carry_out()

    def _carry_out(self) -> None:
        action, picks, faces = self.form.value, self.form.picks, self.faces.typed()
        # Beforehand, so that the refresh which follows the roll is the only one, and finds the field empty.
        self._forget_picks()
        self.faces.clear()
        if action and self._desk.do(action, self.notice, faces):
            self._done()
        else:
            self.form.picks = picks
            self.faces.setText(faces)
            self.faces.mark_refused()

    def _done(self) -> None:
        if _is_number_box(self.window().focusWidget()):
            # The next digit is meant for a die, not for the bonus.
            self.window().setFocus()
        if self._desk.is_behind_turn:
            self._catch_up()
        self._desk.is_setting_up = False
        self.roll_button.hold()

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
            self._done()

    def _suggested(self) -> tuple[str, Combatant] | None:
        """Why the GM must choose, and who would be the target or the actor if they agreed."""
        desk = self._desk
        if self.mode.against_foe and (hidden := desk.unchosen_hidden_target):
            return f"No foe is in sight: {hidden.name} is hidden.", hidden
        if desk.lost_target and desk.target and self.mode.against_foe:
            return f"{desk.lost_target.name} has fallen or gone. Who is next?", desk.table.combatants[desk.target]
        if desk.lost_actor and desk.actor and self.mode is not FREE_ROLL:
            return f"{desk.lost_actor.name} has fallen or gone. Who is next?", desk.table.combatants[desk.actor]
        return None

    def _take_offer(self) -> None:
        """A die that has been typed is used for it."""
        if self._offered and self._desk.do(self._offered.action, self.notice, self.faces.typed()):
            self.faces.clear()
            self._desk.is_setting_up = bool(self.form.picks)
            self.offer.hold()
        else:
            self.faces.mark_refused()

    def _usual_page(self) -> Mode:
        """In a scene until a foe is pointed at, and with nobody to fight, it is the first that needs no foe."""
        table = self._desk.table
        if table.fight or (table.standing_foes() and (not table.pinned or self._desk.target in self._desk.selection)):
            return self._desk.game.usual_page(table)
        return next(mode for mode in self.modes if not mode.against_foe)

    def _turn_to_usual_page(self) -> None:
        self.faces.clear()
        self.mode, self.form.picks = self._usual_page(), {}

    def _catch_up(self) -> None:
        self._turn_to_usual_page()
        self._desk.follow_turn()

    def _saved(self, change: Change) -> None:
        desk, table = self._desk, self._desk.table
        meant = self._meanings()
        follows_turn = turn_moved(change.before, table) and not desk.is_behind_turn
        foes_came_or_went = not table.fight and bool(change.before.standing_foes()) != bool(table.standing_foes())
        rules_changed = change.before.game_file != table.game_file
        if follows_turn or rules_changed or (foes_came_or_went and not desk.is_setting_up and not change.rolls):
            self._turn_to_usual_page()
        if change.rolls or change.how != "do":
            self._roll = change.rolls[-1] if change.rolls else table.last_roll
            self.result.show_roll(self._roll, tumble=bool(change.rolls) and desk.tumble)
        self._refresh()
        for each, meaning in self._meanings().items():
            if isinstance(change.action, Next | GiveTurn):
                # Only the GM passes the turn so, and the change is no surprise.
                each.release()
            elif meaning != meant[each]:
                each.hold()

    def _meanings(self) -> dict[HeldButton, object]:
        return {self.roll_button: (self.roll_button.text(), self._last_actor), self.offer: self._offered}

    def _aimed(self) -> None:
        desk = self._desk
        if not (desk.table.fight or desk.is_setting_up or self.mode.against_foe) and desk.selection == (desk.target,):
            self._turn_to_usual_page()
        self._refresh()
        # What was picked for someone else is no pick of this one's.
        if self.form.lapsed:
            self.form.reset(keep=self.form.picks.keys() - self.form.lapsed)
        self.roll_button.release()

    def _refresh(self) -> None:
        desk, table = self._desk, self._desk.table
        self.faces.clear_if_refused()
        if not self._suits_actor():
            self._turn_to_usual_page()
        self._drop_stale_picks()
        self.kind.setText(caption(f"{self.mode.label} ▾"))
        self._show_actor()
        self._offered = next(iter(desk.game.offers(table, desk.actor)), None) if desk.actor else None
        self.offer.setVisible(self._offered is not None)
        if self._offered:
            self.offer.set_label(self._offered.label)
        concerned = (desk.actor, desk.target if self.mode.against_foe else None)
        bearers = [table.combatants[who] for who in concerned if who in table.combatants]
        self.at_hand.show_entries([entry for bearer in bearers for entry in active.at_hand(table, bearer)])
        self.form.refresh()

    def _show_actor(self) -> None:
        desk, table = self._desk, self._desk.table
        allies = [one for one in table.every(Foe) if one.side == "ally" and (not one.out or one.id == desk.actor)]
        actors = [*table.every(Character), *(allies if self.mode.for_allies else ())]
        # On the first page it is whoever has the turn, and the button names them.
        is_asked = bool(actors) and self.mode not in (self.modes[0], FREE_ROLL)
        if is_asked:
            chosen = None if desk.lost_actor else desk.actor
            self.actor.offer(tuple(Choice(str(one.id), one.name) for one in actors), str(chosen))
            self.form.leading = [self.kind, self.actor]
        for picker in self.form.leading[1:]:
            picker.setVisible(is_asked)

    def _drop_stale_picks(self) -> None:
        mover = self._mover()
        mover_id = mover.id if mover else None
        if self._desk.actor != self._last_actor:
            self._forget_picks()
        if mover_id != self._last_mover:
            for key in self.move_picks():
                del self.form.picks[key]
        self._last_actor, self._last_mover = self._desk.actor, mover_id

    def _show_preview(self) -> None:
        seen, refusal = None, self.form.refusal
        if self.form.value:
            try:
                seen = preview(self._desk.game, self._desk.table, self.form.value)
            except Refusal as cause:
                refusal = str(cause)
        # Having nobody to roll for, or nobody left to fight, is no mistake.
        set_role(self.notice, "refusal" if self._desk.actor else "muted")
        self.notice.say("" if self._is_won() and not seen else refusal)
        self.tell_move()
        self.options.setVisible(self.form.has_rare)
        self._advise(seen)
        if self._suggested():
            seen = None
        self.roll_button.setEnabled(seen is not None)
        self.roll_button.set_label(self._label(seen))
        takes_dice = not seen or bool(seen.dice) or self._offered is not None
        if self.faces.hasFocus() and not takes_dice:
            # Left alone, the keyboard would fall to the next text field, which would swallow every shortcut.
            self.window().setFocus()
        self.faces.setVisible(takes_dice)
        self.faces.expect(len(seen.dice) if seen and seen.dice else 1)
        self.chance.setVisible(seen is not None and seen.chance is not None)
        self.chance.setText(percent(seen.chance) if seen and seen.chance is not None else "")
        self.stakes.show_preview(seen)
        self.outcomes.show_preview(seen)
        if seen and not self._roll:
            self.result.dice.show_dice(seen.dice, blank=True)

    def _is_won(self) -> bool:
        return self._desk.table.fight is not None and self.mode.against_foe and not self._desk.target

    def _advise(self, seen: Preview | None) -> None:
        desk = self._desk
        if suggested := self._suggested():
            why, following = suggested
            choose = partial(desk.select, [following.id], following.id)
            self.advice.say(why, f"Choose {following.name}", choose)
        elif self._is_won() and not seen:
            self.advice.say("No foe is left standing.", "End the fight", lambda: desk.do(End(), self.notice))
        elif desk.is_behind_turn and desk.table.active:
            passed = f"The turn has passed to {desk.table.active.name}. Your picks are kept."
            self.advice.say(passed, "Follow the turn", self._catch_up)
        elif seen and (action := self.form.value):
            self.advice.show_preview(replace(seen, advice=self._advice_on(action, seen)))
        else:
            self.advice.show_preview(seen)

    def _advice_on(self, action: Action, seen: Preview) -> Advice | None:
        desk = self._desk
        advice = seen.advice or action.gm_advice(desk.table)
        calling = desk.game.call_instead(desk.table, action) if desk.players_roll else None
        if advice and calling and not advice.offer:
            return replace(advice, text=f"{advice.text} {calling.text}", offer=calling.offer)
        return advice or calling

    def _label(self, seen: Preview | None) -> str:
        if not seen:
            return self.mode.label
        actor = self._desk.table.combatants.get(self._desk.actor or 0)
        if seen.chance is None or not actor:
            return seen.button
        if self.form.value and self.form.value.caption_names_someone:
            return f"{actor.name}: {seen.button}"
        return seen.title if self.mode.against_foe else f"{seen.button} for {actor.name}"
