"""What a player is in the middle of, on a phone or on the shared screen (T28 to T30).

`state` holds what the player has picked, `screen` works out what to draw from that and the players' view, and
`presses` says how a press or a change at the table moves the state on. `occupied` ties the three
together for a screen, which only draws.
"""

HOLD_SECONDS = 1.0
"""How long buttons take no press, once their meaning has changed or one of them has been pressed (T29)."""
