"""A seat in use: its state as it stands, with the clock and the way to the campaign that it is handed."""

from collections.abc import Callable

from rules.views.players import Request, View
from rules.views.seat import presses
from rules.views.seat.presses import Press, Push
from rules.views.seat.screen import Ask, Screen
from rules.views.seat.state import SeatState

FAILED = "That could not be saved. Ask the GM."


class Seat:
    def __init__(
        self,
        owner: int | None,
        ask: Ask,
        send: Callable[[Request], str],
        clock: Callable[[], float],
    ) -> None:
        """The shared screen has no `owner`. `send` returns the refusal, if there is one."""
        self._ask, self._send, self._clock = ask, send, clock
        self.state, self.view, self.screen = SeatState(owner=owner), View(), Screen()
        self._is_sending = False

    @property
    def held_for(self) -> float:
        """The seconds until its buttons take a press again."""
        return max(self.state.held_until - self._clock(), 0)

    def follow(self, view: View) -> None:
        self.view = view
        # What the seat's own request has done arrives while it is being sent, and is drawn afterwards.
        if not self._is_sending:
            self.state, self.screen = presses.follow(view, self.state, self._ask, self._clock())

    def press(self, press: Press) -> None:
        try:
            if isinstance(press, Push):
                self._push(press)
            else:
                self.state = presses.choose(self.view, self.state, self.screen, press)
        finally:
            self.state, self.screen = presses.settle(self.view, self.state, self._ask)

    def _push(self, press: Push) -> None:
        view, screen = self.view, self.screen
        self.state, request = presses.push(self.state, screen, press, self._clock())
        if request is None:
            return
        # This stands if saving raises an error, which is the GM's to hear.
        refusal, self._is_sending = FAILED, True
        try:
            refusal = self._send(request)
        finally:
            self._is_sending = False
            self.state = presses.answered(view, self.state, screen, screen.buttons[press.place], refusal)
