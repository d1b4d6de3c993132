from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.driving import LEFT, PLAIN, named, press, write


def test_the_command_bar_completes_previews_and_recalls(window):
    desk = window("cypher", sample=True)
    press("Ctrl+K")
    write("def")
    press("Tab")
    write("il")
    press("Tab")
    write("og")
    assert "45%" in desk.bar.preview.text()
    write(" dice=2")
    press("Return")
    assert named(desk.desk.table, "Ila").might == 4
    press("Up")
    assert desk.bar.line.text() == "defend Ila og dice=2"
    write("2")
    press("Return")
    assert "no face 22" in desk.bar.notice.text()


def test_the_open_list_of_completions_leaves_the_keys_to_the_line(window):
    desk = window("d4", sample=True)
    choices = desk.bar.completer.choices
    press("Ctrl+K")
    write("damage Gob")
    for expected in ('damage "Goblin 1" ', 'damage "Goblin 2" '):
        QTest.keyClick(choices, Qt.Key.Key_Tab)
        assert desk.bar.line.text() == expected
    QTest.mouseClick(choices.viewport(), LEFT, PLAIN, choices.visualRect(choices.model().index(2, 0)).center())
    write("1")
    QTest.keyClick(choices, Qt.Key.Key_Return)
    assert (named(desk.desk.table, "Goblin 3").health, choices.isVisible()) == (1, False)
    write("d")
    QTest.keyClick(choices, Qt.Key.Key_Up)
    assert (desk.bar.line.text(), choices.isVisible()) == ('damage "Goblin 3" 1', False)
