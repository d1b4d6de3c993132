from gmdesk.panels.forecast import ForecastView
from rules.views.forecast import Forecaster
from tests.driving import press


def test_the_forecast_follows_the_fight_and_can_be_stopped(window, qtbot):
    desk = window("d4", "pc Harran", "foe Rat hp=1")
    press("Ctrl+T")
    view = desk.findChild(ForecastView)
    qtbot.waitUntil(lambda: view.result is not None, timeout=30_000)
    assert view.result.win.value > 0.8
    desk.desk.campaign.run("foe Troll hp=8 count=5")
    qtbot.waitUntil(lambda: view.result is not None, timeout=30_000)
    assert "Deadly" in view.word.text()
    view.restart()
    view.stop.click()
    assert (view.status.text(), view.stop.text()) == ("Stopped.", "Run again")


def test_an_encounter_with_a_foe_of_no_health_says_so(window):
    desk = window("d4", "pc Harran", "entry Ghost max_hp=0", "encounter Crypt foe=Ghost")
    press("B")
    assert "Ghost has no health" in desk.findChild(ForecastView).status.text()


def test_a_fault_in_the_thread_reaches_the_window(window, qtbot, monkeypatch):
    window("d4", sample=True)
    monkeypatch.setattr(Forecaster, "play_side_by_side", lambda *_: 1 / 0)
    with qtbot.captureExceptions() as caught:
        press("Ctrl+T")
        qtbot.waitUntil(lambda: bool(caught))
    assert [kind for kind, _, _ in caught] == [ZeroDivisionError]


def test_a_lopsided_fight_is_finished_after_a_few_hundred(window, qtbot):
    desk = window("d4", "pc Harran", "foe Rat hp=1")
    press("Ctrl+T")
    view = desk.findChild(ForecastView)
    qtbot.waitUntil(view.stop.isHidden, timeout=30_000)
    assert view.status.text() == f"{view.result.fights:,} fights, with plain attacks."
    assert view.result.fights < 1000
    assert view.result.anyone_down.margin <= 0.02


def test_a_rest_that_is_waiting_is_no_negative_loss(campaign):
    from gmdesk.model.forecast import Fights

    played = campaign("d4", "pc Ann", "foe Rat hp=1", "damage Ann 3", "rest")
    assert played.table.cards
    fights = Fights(played.game, played.table, wanted=50)
    fights.play(lambda: False)
    assert fights.so_far().losses.value > 0
