"""The forecast beside a running fight."""

from gmdesk.widgets.parts import Box, button
from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    made: list[Box] = []

    def toggle() -> None:
        if not made:
            from gmdesk.panels.forecast import ForecastView

            made.append(view := ForecastView(window.desk))
            view.heading.addWidget(button("✕", command.trigger, "quiet", "Close the forecast"))
            window.add_beside_table(made[0])
        made[0].setVisible(command.isChecked())
        if command.isChecked():
            window.panels.turn_to(made[0])

    command = window.command("forecast", "Fight", "Fore&cast", toggle, "Ctrl+T")
    command.setCheckable(True)
