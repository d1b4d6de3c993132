"""Adding characters, and opening their sheets."""

from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    def add() -> None:
        window.ask("New character", window.desk.game.character_form, "Add", window.roster, 26)

    command = window.command("add-character", "Party", "Add a &character…", add, "Ctrl+N")
    window.hint_keys(window.roster.add, command)
    window.roster.add.clicked.connect(command.trigger)
    for view in (window.roster.list, window.initiative.list):
        view.opened.connect(window.commands["edit"].trigger)
