"""The GM's side of the phones: the QR code, the address, and who is connected."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QPixmap
from PySide6.QtWidgets import QComboBox, QDialog, QLayout, QVBoxLayout, QWidget

from gmdesk.phones import addresses, pairing
from gmdesk.phones.dispatcher import SeatStatus
from gmdesk.phones.hosting import Hosting
from gmdesk.storage import folders
from gmdesk.widgets.parts import STRETCH, Box, Elided, Notice, button, column, label, row, scrolling, set_role
from gmdesk.widgets.text import caption, tip
from gmdesk.widgets.theme import em
from gmdesk.window import networks
from gmdesk.window.table_window import TableWindow
from rules.views.players import Invitation
from rules.words import counted, shortened

HELP = (
    "If no phone gets through: let gmdesk through this computer's firewall, and put the phones on the same Wi-Fi. "
    "Windows marks a new network Public: make it Private under Settings > Network. "
    "Guest Wi-Fi keeps devices apart. If nothing helps, join this computer and the phones to one phone's hotspot."
)
TRUST = "This is plain HTTP, so use it only on a network that you trust."


class _SeatRow(Box):
    def __init__(self, free: Callable[[], None]) -> None:
        super().__init__("card")
        self._name, self._state = Elided(), label()
        self._free = button("Free the seat", free, "quiet")
        row(self._name, STRETCH, self._state, self._free, on=self, margin=0.3)
        self.setMinimumHeight(em(2.4))

    def show_seat(self, seat: SeatStatus) -> None:
        self.setAccessibleName(seat.name)
        self._name.setText(seat.name)
        self._state.setText(f"{seat.state}, and asked for" if seat.is_asked_for else seat.state)
        set_role(self._state, {"free": "muted", "connected": "", "not connected": "advice"}[seat.state])
        self._free.setVisible(seat.state != "free")


class _Asking(QWidget):
    """In the GM's header, while a phone asks for a seat that is taken."""

    def __init__(self, accept: Callable[[int], None], refuse: Callable[[int], None]) -> None:
        super().__init__()
        self._who = 0
        self.accept = button("", lambda: accept(self._who), "primary")
        self.refuse = button("No", lambda: refuse(self._who), "quiet", "Leave the seat with the phone that has it")
        row(self.accept, self.refuse, on=self)

    def show_seats(self, seats: list[SeatStatus]) -> None:
        """One stays until it is settled, so that a click never accepts another."""
        asked_for = sorted((seat for seat in seats if seat.is_asked_for), key=lambda seat: seat.who != self._who)
        self.setVisible(bool(asked_for))
        if asked_for:
            seat = asked_for[0]
            self._who = seat.who
            self.accept.setText(caption(f"Seat new phone as {shortened(seat.name, 12)}"))
            self.accept.setToolTip(tip(f"A phone asks for {seat.name}'s seat. The phone that has it is {seat.state}."))


class PhonesWindow(QDialog):
    """Closing it takes the QR code off the shared screen, and leaves the phones on."""

    _posted = Signal(object)

    def __init__(self, window: TableWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Phones")
        self._desk, self._gateway, self._settings = window.desk, window.player_gateway, window.settings
        self._desk.let_players_roll()
        self._posted.connect(self._run_job, Qt.ConnectionType.QueuedConnection)
        kept = pairing.path_for(folders.data_folder(), window.desk.campaign.path)
        self.hosting = Hosting(self._gateway, kept, self._posted.emit, self._show_seats)
        self._rows: dict[int, _SeatRow] = {}
        self.status = button("Phones", self.invite, hint="Who is connected")
        self.asking = _Asking(self.hosting.dispatcher.accept, self.hosting.dispatcher.refuse)
        self.asking.hide()
        window.header.addWidget(self.asking)
        window.header.addWidget(self.status)
        self._lay_out()
        window.desk.changed.connect(self.hosting.refresh)
        self._gateway.listeners.append(self.hosting.refresh)
        window.closing.connect(self.turn_off)

    def _lay_out(self) -> None:
        self.qr_code, self.address, self.code = label(), label(role="title"), label(role="title")
        self.qr_code.setAccessibleName("QR code")
        self.qr_code.setFixedSize(em(17), em(17))
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.networks = QComboBox()
        self.networks.setAccessibleName("Network")
        self.networks.activated.connect(self._network_picked)
        self.notice, self.help, self._waiting = Notice(), label(HELP, "muted", wrap=True), label(role="muted")
        self.lock = button("Lock all phones", self._lock, hint="Players can read, but do nothing")
        self.lock.setCheckable(True)
        seats = QWidget()
        self._seats = QVBoxLayout()
        column(self._seats, self._waiting, STRETCH, on=seats)
        area = scrolling(seats)
        area.setMinimumSize(em(25), em(12))
        joining = column(self.qr_code, label("Scan it, or open", "muted"), self.address, self.code, STRETCH)
        network = row(label("Network", "muted"), self.networks)
        network.setStretch(1, 1)
        seating = column(label("Seats", "caption"), area, self.help, network, self.notice)
        seating.setStretch(1, 1)
        done = button("Done", self.hide, "primary", "The phones stay on")
        buttons = row(
            self.lock,
            button("New code", self._make_new_code, hint="Put every phone out, and free every seat"),
            button("Turn off", self.turn_off, hint="Stop serving the phones"),
            STRETCH,
            done,
        )
        both = row(joining, seating)
        both.setSpacing(em(1.2))
        whole = column(both, label(TRUST, "small"), buttons, on=self, margin=1)
        done.setDefault(True)
        whole.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)

    def invite(self) -> None:
        """The networks are looked up anew, as the computer may have joined another since."""
        found = addresses.best_first(networks.interfaces())
        self.networks.clear()
        for one in found:
            self.networks.addItem(f"{one.address}  ·  {one.kind} ({one.name})", one.address)
        is_in_use = any(seat.state == "connected" for seat in self.hosting.dispatcher.seats())
        wanted = self.hosting.host if is_in_use else self._settings.text("phones-address")
        self.networks.setCurrentIndex(max(self.networks.findData(wanted), 0))
        self.show()
        self.raise_()
        self._serve()

    def _network_picked(self) -> None:
        self._settings.setValue("phones-address", self.networks.currentData())
        self._serve()

    def _serve(self) -> None:
        host = self.networks.currentData()
        self.notice.say()
        if not self.hosting.is_running or host != self.hosting.host:
            self._desk.attempt(lambda: self.hosting.start(host), self.notice)
        if self.hosting.is_running and host == addresses.LOOPBACK.address:
            self.notice.say("No phone can reach this address. Join a Wi-Fi network, then choose Phones again.")
        self._show_code()

    def _show_code(self) -> None:
        self._show_seats()
        if not self.hosting.is_running:
            for part in (self.qr_code, self.address, self.code):
                part.clear()
            self._gateway.invitation = None
            return
        png, picture = self.hosting.qr_code(), QPixmap()
        picture.loadFromData(png)
        side = round(self.qr_code.width() * self.devicePixelRatioF())
        picture = picture.scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        self.qr_code.setPixmap(picture)
        self.address.setText(self.hosting.short_address)
        self.code.setText(f"Code {self.hosting.code}")
        self._gateway.invitation = Invitation(png, f"{self.address.text()}\n{self.code.text()}")

    def _show_seats(self) -> None:
        dispatcher = self.hosting.dispatcher
        seats = dispatcher.seats()
        for who in self._rows.keys() - {seat.who for seat in seats}:
            self._rows.pop(who).deleteLater()
        for seat in seats:
            if seat.who not in self._rows:
                self._rows[seat.who] = _SeatRow(partial(dispatcher.free, seat.who))
                self._seats.addWidget(self._rows[seat.who])
            self._rows[seat.who].show_seat(seat)
        states, unseated = [seat.state for seat in seats], dispatcher.unseated()
        self._waiting.setText(f"{counted(unseated, 'phone')} without a seat" if unseated else "")
        self.help.setVisible(not unseated and "connected" not in states)
        summary = [counted(states.count("connected"), "phone")]
        if lost := states.count("not connected"):
            summary.append(f"{lost} lost")
        if dispatcher.locked:
            summary.append("locked")
        self.lock.setChecked(dispatcher.locked)
        self.asking.show_seats(seats)
        self.status.setText(", ".join(summary))
        self.status.setVisible(self.hosting.is_running)

    def _run_job(self, job: Callable[[], None]) -> None:
        self._desk.attempt(job)

    def _lock(self) -> None:
        self.hosting.dispatcher.lock(self.lock.isChecked())

    def _make_new_code(self) -> None:
        self._desk.attempt(self.hosting.make_new_code, self.notice)
        self._show_code()

    def turn_off(self) -> None:
        self.hosting.stop()
        self.hide()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._gateway.invitation = None
        super().hideEvent(event)
