"""Drawing a form of the rules, and running it again whenever anything changes."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmdesk.widgets.fields.controls import CONTROLS, Chips, Control, Menu, Toggle
from gmdesk.widgets.fields.flow import BREAK, Flow
from gmdesk.widgets.parts import ENTER
from gmdesk.widgets.theme import space
from rules.core.form import Field, Form
from rules.refusal import Refusal

T = TypeVar("T")


class FormView(Flow, Generic[T]):
    """`value` is what the form returned, or None with a `refusal`. Its owner calls `refresh` when the table changes."""

    changed = Signal()
    picked = Signal()
    """The user has changed a field."""
    submitted = Signal()

    def __init__(self, ask: Callable[[Form], T]) -> None:
        super().__init__()
        self.ask = ask
        self.picks: dict[str, str] = {}
        self.value: T | None = None
        self.refusal = ""
        self.shows_rare = True
        """Otherwise a rare field is shown only once something has been picked in it."""
        self.has_rare = False
        self.lapsed: set[str] = set()
        """The keys of picks that are not on offer any more."""
        self.leading: Sequence[QWidget] = ()
        self.trailing: Sequence[QWidget | None] = ()
        """The owner's widgets that flow before and after the fields."""
        self._controls: dict[tuple[str, str], Control] = {}
        self._stops: list[QWidget] = []
        self._clicked: Control | None = None
        """The chips whose click is being answered. They must not move under the pointer."""

    def control(self, key: str) -> Control | None:
        return next((control for (_, known), control in self._controls.items() if known == key), None)

    @property
    def has_writing(self) -> bool:
        return any(kind in ("text", "prose") and self.picks.get(key) for kind, key in self._controls)

    def pick(self, key: str, value: str) -> None:
        self.picks[key] = value
        control = self.control(key)
        self._clicked = control if isinstance(control, Chips | Toggle) else None
        self.refresh()
        self._clicked = None
        self.picked.emit()

    def reset(self, keep: Iterable[str] = ()) -> None:
        self.picks = {key: self.picks[key] for key in keep if key in self.picks}
        self.refresh()

    def refresh(self) -> None:
        form = Form(self.picks)
        try:
            self.value, self.refusal = self.ask(form), ""
        except Refusal as refusal:
            self.value, self.refusal = None, str(refusal)
        self.has_rare = any(field.rare for field in form.fields)
        self.lapsed = {field.key for field in form.fields if field.lapsed}
        self._show([field for field in form.fields if self.shows_rare or not field.rare or field.key in self.picks])
        self.changed.emit()

    def focus_first(self) -> None:
        if first := next((control for control in self._controls.values() if control.stops()), None):
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def focus_for_typing(self) -> None:
        """Go to the first field that is typed in, or else to the first of any kind."""
        for (kind, _), control in self._controls.items():
            if kind in ("text", "prose", "number"):
                control.setFocus(Qt.FocusReason.TabFocusReason)
                return
        self.focus_first()

    def _show(self, fields: list[Field]) -> None:
        self._hold_widths()
        controls: dict[tuple[str, str], Control] = {}
        parts: list[QWidget | None] = []
        for field in fields:
            if field.kind == "break":
                parts.append(BREAK)
                continue
            identity = (field.kind, field.key)
            control = self._controls.get(identity)
            control = control or CONTROLS[field.kind](field, partial(self.pick, field.key), self.submitted.emit)
            control.update_to(field)
            controls[identity] = control
            parts.append(control)
        self._controls = controls
        self._align_labels(parts)
        self.set_parts([*self.leading, *parts, *self.trailing])
        stops = [
            *self.leading,
            *(stop for one in controls.values() for stop in one.stops()),
            *filter(None, self.trailing),
        ]
        if stops != self._stops:
            self._stops = stops
            chain([self, *stops])

    def _hold_widths(self) -> None:
        """What stands to the left of clicked chips does not shrink, as effort would when power is raised."""
        for control in self._controls.values():
            held = isinstance(control, Chips | Menu | Toggle) and self._is_left_of_clicked(control)
            control.setMinimumWidth(control.width() if held else 0)

    def _is_left_of_clicked(self, control: Control) -> bool:
        if not self._clicked:
            return False
        place, clicked = control.geometry(), self._clicked.geometry()
        return place.right() < clicked.left() and place.top() <= clicked.center().y() <= place.bottom()

    def _align_labels(self, parts: list[QWidget | None]) -> None:
        labels = [
            (part.label, before is BREAK)
            for before, part in pairwise([BREAK, *self.leading, *parts])
            if isinstance(part, Control)
        ]
        width = max(
            (
                label.fontMetrics().horizontalAdvance(label.text())
                for label, first in labels
                if first and not label.isHidden()
            ),
            default=0,
        )
        if self._clicked and self._clicked in parts:
            # Only what follows the clicked chips is aligned anew.
            labels = labels[[label for label, _ in labels].index(self._clicked.label) + 1 :]
        for label, first in labels:
            label.setMinimumWidth(width + 4 if first else 0)
            indent = 0 if first else space(0.3)
            # Qt would lay the form out again even for the same indent.
            if label.indent() != indent:
                label.setIndent(indent)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self.submitted.emit()
        else:
            event.ignore()


def chain(widgets: Sequence[QWidget]) -> None:
    """Put widgets next to each other in the Tab order. Ones made later would otherwise come last in the window."""
    policies = [widget.focusPolicy() for widget in widgets]
    # Qt will not order a widget that takes no focus, but a container must hold its place for its parts to follow.
    for widget, policy in zip(widgets, policies, strict=True):
        widget.setFocusPolicy(Qt.FocusPolicy(policy.value | Qt.FocusPolicy.TabFocus.value))
    for one, following in pairwise(widgets):
        QWidget.setTabOrder(one, following)
    for widget, policy in zip(widgets, policies, strict=True):
        widget.setFocusPolicy(policy)
