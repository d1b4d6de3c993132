"""The forecast beside a running fight."""

from gmdesk.widgets.parts import Box, button
from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    made: list[Box] = []

    def toggle() -> None:
        if not made:
            from gmdesk.panels.forecast import ForecastView

            made.append(ForecastView(window.desk))
            window.roster.box.addWidget(made[0])
        made[0].setVisible(command.isChecked())
        if command.isChecked() and not window.roster.isVisible():
            window.go_to(window.roster.list)
        shown.setChecked(command.isChecked())

    command = window.command("forecast", "Fight", "Fore&cast", toggle, "Ctrl+T")
    command.setCheckable(True)
    shown = button("Forecast", command.trigger)
    shown.setCheckable(True)
    window.hint_keys(shown, command)
    window.roster.header.insertWidget(2, shown)
