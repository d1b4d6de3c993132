"""Reading a random table as people type, paste or keep it (T23).

`text` finds its cells. `columns` reads rows that have several, and `lines` those that have one. Both find numbers with
`ranges` and dice with `headings`, and hand their rows to `result`, which checks them.
"""
