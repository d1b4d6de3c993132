from gmdesk.widgets.forecast_view import ForecastView
from tests.driving import button, click


def test_the_forecast_follows_the_fight_and_can_be_stopped(window, qtbot):
    desk = window("d4", "pc Harran", "foe Rat hp=1")
    click(button(desk.roster, "Forecast"))
    view = desk.findChild(ForecastView)
    qtbot.waitUntil(lambda: view.result is not None, timeout=30_000)
    assert view.result.win.value > 0.8
    desk.desk.campaign.run("foe Troll hp=8 count=5")
    qtbot.waitUntil(lambda: view.result is not None, timeout=30_000)
    assert "Deadly" in view.word.text()
    view.restart()
    view.stop.click()
    assert (view.status.text(), view.stop.text()) == ("Stopped.", "Run again")
