"""Calling on the players for a roll."""

from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    def call() -> None:
        if ask := window.desk.game.call_form:
            window.ask("Call for a roll", lambda form: ask(form, window.desk.scene()), "Call", width=34)

    window.menus["Players"].addSeparator()
    calling = window.command("call", "Players", "&Call for a roll…", call, "R")
    if not window.desk.game.call_form:
        calling.setVisible(False)
        window.tray.call.hide()
    window.tray.call.clicked.connect(calling.trigger)
    window.hint_keys(window.tray.call, calling)
