"""The web server for players' phones. It knows only the players' gateway, and loads no Qt.

`hosting` starts and stops it. `server`, `guards` and `connection` run in a thread of their own, and hand every message
to `dispatcher`, which runs on the campaign's thread, with a `Seat` for each phone that `seating` has seated.
"""
