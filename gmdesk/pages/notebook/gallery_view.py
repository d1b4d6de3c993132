"""The gallery's pictures, as thumbnails that are made only when they come into view."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gmdesk.pages.notebook.state import NotebookState
from gmdesk.panels.popover import Popover
from gmdesk.printing.stored_picture import decoded
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.page_reader import MOST_PIXELS
from gmdesk.widgets.parts import Notice, button, column, label
from gmdesk.widgets.row_painter import RowPainter
from gmdesk.widgets.theme import em
from rules.campaign.notebook import gallery
from rules.campaign.notebook.gallery import ChangePicture
from rules.campaign.notebook.pages import WritePage
from rules.core.notebook import Picture
from rules.views import notebook_forms

Index = QModelIndex | QPersistentModelIndex
THUMBNAIL = 256
"""Pixels."""


def _paint_fitted(painter: QPainter, room: QRect, image: QImage) -> None:
    place = QRect(room.topLeft(), image.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(room.center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(place, image)


class _Pictures(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.pictures: list[Picture] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.pictures)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.pictures[index.row()].name if role == Qt.ItemDataRole.DisplayRole else None


class _Tile(QStyledItemDelegate):
    def __init__(self, owner: "GalleryView") -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(em(8.6), em(7.4))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        picture, tile, rect = self._owner.model.pictures[index.row()], RowPainter(painter), option.rect
        rect = rect.adjusted(0, 0, -em(0.4), -em(0.4))
        tile.card(rect, active=False, selected=bool(option.state & QStyle.StateFlag.State_Selected), faded=False)
        room = rect.adjusted(em(0.4), em(0.4), -em(0.4), -em(1.8))
        image = self._owner.thumbnail(picture)
        if image is not None and image.isNull():
            tile.text(room, "It cannot be read.", tile.small, tile.colors.muted)
        elif image is not None:
            _paint_fitted(painter, room, image)
        name = QRect(room.left(), room.bottom() + em(0.2), room.width(), em(1.4))
        tile.text(name, picture.name, tile.small, tile.colors.text)


class _Large(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint_fitted(painter, self.rect(), self.image)


class GalleryView(QWidget):
    def __init__(self, state: NotebookState) -> None:
        super().__init__()
        self._state, self._desk = state, state.desk
        self._thumbnails: dict[str, QImage] = {}
        self._wanted: dict[str, None] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._make_one)
        self.model, self.grid, self.notice = _Pictures(self), QListView(uniformItemSizes=True), Notice()
        self.grid.setAccessibleName("Pictures")
        self.grid.setViewMode(QListView.ViewMode.IconMode)
        self.grid.setMovement(QListView.Movement.Static)
        self.grid.setResizeMode(QListView.ResizeMode.Adjust)
        self.grid.setModel(self.model)
        self.grid.setItemDelegate(_Tile(self))
        self.grid.selectionModel().currentChanged.connect(self._pointed)
        self.show_it, buttons = button("Show", self._show_or_take_down), Flow()
        buttons.set_parts(
            [self.show_it, button("Rename…", self._rename), button("Remove", partial(self._change, remove=True))]
        )
        self.facts = label("", "small", wrap=True)
        self.large = _Large()
        box = column(self.facts, buttons, self.notice, self.large, self.grid, on=self)
        box.setStretch(3, 6)
        box.setStretch(4, 5)
        self.setFocusProxy(self.grid)
        self._desk.restyled.connect(self.grid.doItemsLayout)
        self._picture = Picture(name="", key="")

    def show_picture(self, picture: Picture) -> None:
        if picture.key != self._picture.key:
            self.large.image = decoded(self._desk.campaign.file.picture(picture.key), MOST_PIXELS)
            self.large.update()
        self._picture, pictures = picture, gallery.every(self._desk.table)
        if pictures != self.model.pictures:
            self.model.beginResetModel()
            self.model.pictures = pictures
            self.model.endResetModel()
        self.grid.setCurrentIndex(self.model.index(pictures.index(picture)))
        self.facts.setText(f"Write {gallery.embed(picture)} to put it on a page.")
        self.show_it.setText("Take down" if self._is_on_screen() else "Show")
        self.notice.say()

    def thumbnail(self, picture: Picture) -> QImage | None:
        """None until it has been made."""
        if picture.key not in self._thumbnails:
            self._wanted[picture.key] = None
            self._timer.start()
        return self._thumbnails.get(picture.key)

    def _make_one(self) -> None:
        """One at a time, so that keys and clicks are heard in between. Painting asks again for those in view."""
        if self._wanted and self.isVisible():
            key = next(iter(self._wanted))
            self._wanted.clear()
            self._thumbnails[key] = decoded(self._desk.campaign.file.picture(key), THUMBNAIL)
            self.grid.viewport().update()

    def _pointed(self, index: QModelIndex) -> None:
        if index.isValid() and self.model.pictures[index.row()] != self._picture:
            self._state.turn_to(self.model.pictures[index.row()])

    def _is_on_screen(self) -> bool:
        handout = gallery.handout_of(self._desk.table, self._picture)
        return handout is not None and handout.id == self._desk.table.on_screen

    def _show_or_take_down(self) -> None:
        handout = gallery.handout_of(self._desk.table, self._picture)
        if handout and self._is_on_screen():
            self._desk.do(WritePage(page=handout.name, screen=False), self.notice)
        else:
            self._change(shown=True)

    def _change(self, shown: bool | None = None, remove: bool = False) -> None:
        self._desk.do(ChangePicture(picture=self._picture.name, shown=shown, remove=remove), self.notice)

    def _rename(self) -> None:
        picture = self._picture
        Popover(self._desk, self, picture.name, lambda form: notebook_forms.rename_picture(form, picture), "Save")
