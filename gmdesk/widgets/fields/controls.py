"""One control for each kind of form field. Each is brought up to date in place, so it keeps focus and typing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.fields.picker import Picker as Picker
from gmdesk.widgets.parts import ENTER, LineEdit, button, label, row, set_role
from gmdesk.widgets.text import caption, ticked, tip
from gmdesk.widgets.theme import em, space
from rules.core.form import CHOOSE_AGAIN, Choice, Field

Picked = Callable[[str], None]


class Control(QWidget):
    def __init__(self, field: Field, picked: Picked, submit: Callable[[], None]) -> None:
        super().__init__()
        self.picked, self.submit = picked, submit
        self.field: Field | None = None
        self.label = label(field.label, "muted")
        self.box = row(self.label, on=self)
        self.box.setSpacing(space(0.27))
        self.label.setVisible(bool(field.label) and field.kind != "toggle")
        self.setObjectName(field.key)
        self.build(field)

    def build(self, field: Field) -> None:
        raise NotImplementedError

    def adopt(self, editor: QWidget, field: Field) -> None:
        editor.setAccessibleName(field.label or field.hint or field.key.replace("_", " "))
        self.box.addWidget(editor)
        self.setFocusProxy(editor)

    def update_to(self, field: Field) -> None:
        if field != self.field:
            self.label.setText(field.label)
            self.refresh(field)
            self.field = field

    def refresh(self, field: Field) -> None:
        raise NotImplementedError

    def stops(self) -> list[QWidget]:
        """What Tab visits."""
        return list(filter(None, [self.focusProxy()]))


def chip(on_click: Callable[[], object]) -> QPushButton:
    made = button("", on_click)
    made.setCheckable(True)
    # Enter on a chip submits the form; Space picks the chip.
    made.setAutoDefault(False)
    return made


class Chips(Control):
    def build(self, field: Field) -> None:
        self.chips: list[QPushButton] = []
        self._flow = Flow(gap=0.27)
        self.box.addWidget(self._flow)

    def refresh(self, field: Field) -> None:
        if len(self.chips) < len(field.choices):
            self.chips += map(self._chip, range(len(self.chips), len(field.choices)))
            self._flow.set_parts([*self.chips])
        for place, each in enumerate(self.chips):
            if place < len(field.choices):
                choice = field.choices[place]
                each.setText(caption(choice.label, 28))
                each.setToolTip(tip(choice.hint))
                each.setAccessibleName(f"{field.label} {choice.label}".strip())
                each.setChecked(choice.value == field.value and not field.lapsed)
                if each.isChecked():
                    self.setFocusProxy(each)
            each.setVisible(place < len(field.choices))
        self._flow.updateGeometry()

    def _chip(self, place: int) -> QPushButton:
        def clicked() -> None:
            assert self.field
            if any(each.hasFocus() for each in self.chips):
                # Left on the old choice, the keyboard would take it again at Enter.
                made.setFocus()
            # The click has toggled the chip, whatever the form makes of it.
            self.refresh(self.field)
            self.picked(self.field.choices[place].value)

        made = chip(clicked)
        made.installEventFilter(self)
        return made

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows choose, as among radio buttons. Enter never submits some other choice than the one in focus."""
        if not (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and isinstance(watched, QPushButton)
        ):
            return False
        step = {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): 1}.get(event.key(), 0)
        if not step and (watched.isChecked() or event.key() not in ENTER):
            return False
        shown = [each for each in self.chips if not each.isHidden()]
        wanted = shown[(shown.index(watched) + step) % len(shown)]
        wanted.setFocus(Qt.FocusReason.TabFocusReason)
        wanted.click()
        return True

    def stops(self) -> list[QWidget]:
        return [*self.chips]


class Toggle(Control):
    def build(self, field: Field) -> None:
        self.chip = chip(lambda: self.picked("yes" if self.chip.isChecked() else "no"))
        self.adopt(self.chip, field)

    def refresh(self, field: Field) -> None:
        self.chip.setText(caption(ticked(field.label, field.value == "yes"), 60))
        self.chip.setToolTip(tip(field.hint))
        self.chip.setChecked(field.value == "yes")


class Menu(Control):
    def build(self, field: Field) -> None:
        self.picker = Picker()
        self.picker.currentIndexChanged.connect(lambda: self.picked(self.picker.currentData()))
        self.adopt(self.picker, field)

    def refresh(self, field: Field) -> None:
        self.picker.setPlaceholderText(CHOOSE_AGAIN if field.lapsed else "")
        self.picker.offer(field.choices, None if field.lapsed else field.value)


def _as_level(number: int, per_level: int) -> str:
    level, over = divmod(number, per_level)
    return f"level {level}, +{over}" if over else f"level {level}"


class Number(Control):
    def build(self, field: Field) -> None:
        from gmdesk.widgets.fields.number_box import NumberBox

        self.spin = NumberBox()
        self.spin.valueChanged.connect(lambda value: self.picked(str(value)))
        self.adopt(self.spin, field)
        self.spin.per_level = field.per_level
        self.levels = Picker() if field.per_level else None
        if self.levels is not None:
            self.levels.setAccessibleName("Level")
            self.levels.currentIndexChanged.connect(self._level_picked)
            self.box.addWidget(self.levels)

    def _level_picked(self) -> None:
        assert self.levels is not None
        self.picked(self.levels.currentData())

    def stops(self) -> list[QWidget]:
        return [self.spin] if self.levels is None else [self.spin, self.levels]

    def refresh(self, field: Field) -> None:
        if self.levels is not None:
            numbers = sorted({int(field.value), *(int(choice.value) for choice in field.choices)})
            self.levels.offer(tuple(Choice(str(one), _as_level(one, field.per_level)) for one in numbers), field.value)
        self.spin.usual = tuple(int(choice.value) for choice in field.choices)
        word_for_zero = field.hint if field.low == 0 else ""
        # Setting it would wipe a sum that is being typed.
        if word_for_zero != self.spin.specialValueText():
            self.spin.setSpecialValueText(word_for_zero)
        self.spin.show_value(int(field.value), field.low, field.high)


class Text(Control):
    def build(self, field: Field) -> None:
        self.edit = LineEdit("", field.hint)
        self.edit.textChanged.connect(self.picked)
        self.edit.returnPressed.connect(self.submit)
        self.adopt(self.edit, field)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def refresh(self, field: Field) -> None:
        self.edit.setPlaceholderText(field.hint)
        if self.edit.text() != field.value:
            with QSignalBlocker(self.edit):
                self.edit.setText(field.value)
            if not self.edit.hasFocus():
                self.edit.setCursorPosition(0)
        self.edit.setToolTip(tip(field.value))

    def sizeHint(self) -> QSize:
        label_width = 0 if self.label.isHidden() else max(self.label.sizeHint().width(), self.label.minimumWidth())
        return QSize(label_width + em(7), super().sizeHint().height())


class Prose(Control):
    def build(self, field: Field) -> None:
        from PySide6.QtWidgets import QPlainTextEdit

        self.edit = QPlainTextEdit(placeholderText=field.hint, tabChangesFocus=True)
        self.edit.setFixedHeight(em(4.2))
        self.edit.textChanged.connect(lambda: self.picked(self.edit.toPlainText()))
        self.adopt(self.edit, field)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def refresh(self, field: Field) -> None:
        if self.edit.toPlainText() != field.value:
            with QSignalBlocker(self.edit):
                self.edit.setPlainText(field.value)


class Remark(Control):
    def build(self, field: Field) -> None:
        self.text = label(wrap=True)
        self.box.addWidget(self.text)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def refresh(self, field: Field) -> None:
        heading = field.hint == "caption"
        self.text.setText(field.value.upper() if heading else field.value)
        self.box.setContentsMargins(0, space(0.5) if heading else 0, 0, 0)
        set_role(self.text, field.hint)

    def sizeHint(self) -> QSize:
        return QSize(em(14), super().sizeHint().height())


CONTROLS: dict[str, type[Control]] = {
    "chips": Chips,
    "toggle": Toggle,
    "menu": Menu,
    "number": Number,
    "text": Text,
    "prose": Prose,
    "remark": Remark,
}
