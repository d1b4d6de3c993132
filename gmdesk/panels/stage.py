"""The middle of the table: the scene, the map or a foe's stat block. It follows play."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.controls import chip
from gmdesk.widgets.parts import STRETCH, Box, column, row
from gmdesk.widgets.theme import space

SCENE, MAP, FOE = "scene", "map", "foe"
TITLES = {SCENE: "Scene", MAP: "Map", FOE: "Foe"}
"""In the order of the tabs, which is also the order of preference outside a fight."""
IN_A_FIGHT = (MAP, FOE, SCENE)
CORNER = 10
"""A panel's radius in the style sheet."""


class StageView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.tools = QWidget(self)
        """The view's few buttons. They stand to the right of the tabs while it is in front."""


class _Offered(Struct, frozen=True):
    make: Callable[[], StageView]
    has_something: Callable[[], bool]


class Stage(Box):
    turned = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "Stage")
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self._desk = desk
        self.front = ""
        self.tabs = {name: self._tab(name) for name in TITLES}
        self._offered: dict[str, _Offered] = {}
        self._views: dict[str, StageView] = {}
        self._followed = ("", False)
        self._header = row(*self.tabs.values(), STRETCH)
        self._header.setSpacing(space(0.15))
        self._box = column(self._header, on=self, margin=0.6)
        self._box.addStretch(0)
        desk.changed.connect(self._follow_play)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Each card changes its height, and then only the rounded corners at its foot need painting again."""
        top = min(event.size().height(), event.oldSize().height()) - CORNER
        self.update(0, top if event.size().width() == event.oldSize().width() else 0, self.width(), self.height())

    def _tab(self, name: str) -> QPushButton:
        tab = chip(partial(self.turn_to, name))
        tab.setText(TITLES[name])
        tab.setProperty("role", "tab")
        return tab

    def add(self, name: str, make: Callable[[], StageView], has_something: Callable[[], bool]) -> None:
        """The view is made when it first comes forward. Play turns to it only while it `has_something` to show."""
        self._offered[name] = _Offered(make, has_something)
        self._follow_play()

    def add_beneath(self, widget: QWidget) -> None:
        """A strip under whichever view is in front. It shows and hides itself."""
        self._box.addWidget(widget)

    def view(self, name: str) -> StageView:
        if name not in self._views:
            self._views[name] = view = self._offered[name].make()
            # It has the room that the cards and the tray leave.
            view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            view.hide()
            view.tools.hide()
            self._header.addWidget(view.tools)
            self._box.insertWidget(1, view, 1)
        return self._views[name]

    def turn_to(self, name: str) -> None:
        if name != self.front and name in self._offered:
            self._bring_forward(name)
        for known, tab in self.tabs.items():
            tab.setChecked(known == self.front)

    def _bring_forward(self, name: str) -> None:
        if old := self._views.get(self.front):
            if self.isAncestorOf(self.window().focusWidget()):
                # Left alone, the keyboard would fall to some text field, which would swallow the next shortcut.
                self.window().setFocus()
            old.hide()
            old.tools.hide()
        self.front, view = name, self.view(name)
        view.show()
        view.tools.show()
        self.turned.emit()

    def turn(self) -> None:
        """To the next view, and from the last to the first."""
        names = [name for name in TITLES if name in self._offered]
        self.turn_to(names[(names.index(self.front) + 1) % len(names)])

    def _follow_play(self) -> None:
        """The GM's own choice stands until a fight starts or ends, or another view comes to suit the moment."""
        fighting = self._desk.table.fight is not None
        preferred = [name for name in (IN_A_FIGHT if fighting else TITLES) if name in self._offered]
        suited = next((name for name in preferred if self._offered[name].has_something()), "")
        if not suited and SCENE in self._offered:
            suited = SCENE
        if suited and (suited, fighting) != self._followed:
            self._followed = suited, fighting
            self.turn_to(suited)
