from PySide6.QtWidgets import QPushButton

from gmdesk.panels.log import page_size
from gmdesk.storage import log
from rules.core.log import Line
from tests.driving import button, click, press, settle, write


def test_the_log_takes_notes_strikes_the_undone_and_searches(window):
    desk = window("d4", "pc <i>Zed</i>", "wait 5")
    press("Ctrl+Z", "Ctrl+L")
    write("the <b>key</b> is brass")
    press("Return")
    assert "line-through" in desk.log.text.toHtml()
    assert "<i>Zed</i> joins" in desk.log.text.toPlainText()
    press("Ctrl+F")
    write("BRASS")
    assert desk.log.text.toPlainText().splitlines()[0] == "the <b>key</b> is brass"


def test_a_long_log_is_read_a_page_at_a_time(window, campaign, qtbot):
    filled = campaign("d4")
    with filled.file.reading() as database:
        database.execute("BEGIN")
        log.append(database, [Line(f"line {number}") for number in range(100_000)], 0)
        database.execute("COMMIT")
    filled.close()
    text = window(filled.path).log.text
    assert len(text.entries) == page_size()
    text.verticalScrollBar().setValue(0)
    qtbot.waitUntil(lambda: len(text.entries) == 2 * page_size())


def test_a_note_is_the_gms_unless_the_players_are_told(window):
    desk = window("d4")
    press("Ctrl+L")
    write("hush")
    press("Return")
    write("The bell tolls")
    click(desk.log.share)
    assert [entry.line.public for entry in desk.desk.campaign.log(2)] == ["", "The bell tolls"]


def test_the_formats_of_links_long_gone_do_not_pile_up(window, monkeypatch):
    monkeypatch.setattr("gmdesk.panels.log.MOST_APPENDED", 40)
    monkeypatch.setattr("gmdesk.panels.log.page_size", lambda: 8)
    desk = window("d4", "foe Troll hp=500")
    for _ in range(100):
        desk.desk.campaign.run("damage Troll 1")
    links = [one for one in desk.log.text.document().allFormats() if one.toCharFormat().anchorHref()]
    assert 0 < len(links) <= 41
    assert "401 → 400" in desk.log.text.toPlainText()


def test_an_empty_logs_hint_wraps_and_gives_way_to_the_first_line(window):
    desk = window("d4")
    assert desk.log.text.toPlainText().endswith("written here.")
    desk.desk.campaign.run("pc Ann")
    assert desk.log.text.toPlainText().startswith("Ann joins")


def test_someone_who_is_down_is_not_said_to_be_up(window):
    desk = window("d4", "pc Ann", "pc Bryn", "foe Rat", "start", "damage Bryn 4", "next")
    assert desk.log.text.toPlainText().endswith("Bryn has the turn, but is down.")


def test_a_secret_is_bracketed_for_the_gm(window):
    desk = window("d4", "log A ring %%cursed%% of tin")
    assert "A ring [secret: cursed] of tin" in desk.log.text.toPlainText()


def test_only_a_game_with_effects_lists_the_command_that_gives_one(window):
    assert "effect" not in window("d4").commands


def test_lines_that_are_added_look_as_they_do_after_a_restart(window):
    desk = window("d4", "pc Harran", "foe Troll hp=50", "start")
    text = desk.log.text
    for line in ("attack Harran Troll dice=4", "next", "next") * 25:
        desk.desk.campaign.run(line)

    def looks():
        settle()
        bar, document = text.verticalScrollBar(), text.document()
        assert bar.value() == bar.maximum() > 0 and document.blockCount() == len(text.entries)
        return text.toHtml().split("<p ")[-12:]

    added = looks()
    text.reload()
    assert added == looks() and any("ROUND" in block and "center" in block for block in added)


def test_a_log_that_is_scrolled_up_says_when_there_are_new_lines(window):
    main = window("d4", *(f"log line{number}" for number in range(60)))
    text, bar = main.log.text, main.log.text.verticalScrollBar()
    for back_to_the_end in (lambda: click(button(text, "↓ New lines")), lambda: bar.setValue(bar.maximum())):
        settle()
        bar.setValue(place := bar.maximum() - 50)
        assert not any(one.isVisible() for one in text.findChildren(QPushButton))
        main.desk.campaign.run("log last")
        offered = button(text, "↓ New lines")
        assert bar.value() == place
        back_to_the_end()
        assert offered.isHidden() and bar.value() == bar.maximum()


def test_the_turn_of_a_hidden_foe_is_marked_as_the_gms_alone(window):
    desk = window("d4", "pc Ann", "foe Shade hp=3 hidden=yes", "start", "next")
    assert desk.log.text.toPlainText().splitlines()[-2:] == ["Ann is up.", "Shade is up. · GM only"]


def test_someone_in_a_last_stand_is_up_like_anyone_else(window):
    desk = window("d4", "pc Ann", "pc Bo", "foe Rat", "start", "damage Bo 4", "answer dice=4", "next")
    assert desk.log.text.toPlainText().endswith("Bo is up.")
