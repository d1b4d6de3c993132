"""How much a phone may ask. docs/limits.md states the same figures."""

import time

MESSAGE_BYTES = 32_768
"""Enough for a player's notes in any script."""
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 60
REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 30, 200
"""HTTP requests from one address."""
PHONES = 24
CONNECTIONS = 200
"""Of any kind. A browser opens up to six while it loads the page."""
WRONG_CODES_A_MINUTE = 5
"""From one address."""
WRONG_CODES = 20
"""From everybody. After that only the QR code lets a phone in, until the GM makes a new code."""
SILENT_SECONDS = 5.0
"""The page pings every second, so a connection that says nothing for this long is dead."""
POLL_SECONDS = 1.0
"""How long a plain request waits for news, on a phone without a WebSocket."""


class Allowance:
    """It starts full, and refills at a steady rate."""

    def __init__(self, a_second: float, at_once: int) -> None:
        self._a_second, self._at_once = a_second, at_once
        self._left = float(at_once)
        self._checked = time.monotonic()

    def is_spent(self) -> bool:
        now = time.monotonic()
        self._left = min(self._at_once, self._left + (now - self._checked) * self._a_second)
        self._checked = now
        return self._left < 1

    def take(self) -> bool:
        if self.is_spent():
            return False
        self._left -= 1
        return True
