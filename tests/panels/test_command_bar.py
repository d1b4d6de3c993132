import pytest
from PySide6.QtTest import QTest

from tests.driving import LEFT, PLAIN, labelled, named, popover, press, write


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
        press("Tab")
        assert desk.bar.line.text() == expected
    QTest.mouseClick(choices.viewport(), LEFT, PLAIN, choices.visualRect(choices.model().index(2, 0)).center())
    write("1")
    press("Return")
    assert (named(desk.desk.table, "Goblin 3").health, choices.isVisible()) == (1, False)
    write("d")
    press("Up")
    assert (desk.bar.line.text(), choices.isVisible()) == ('damage "Goblin 3" 1', False)


def search(main, words):
    press("Ctrl+K")
    write(words)
    return [(row.name, row.remark) for row in main.bar.completer.choices.rows]


PREPARED = (
    "pc Ila type=adept",
    'learn Ila "Salt Ward" text="A ring of white."',
    'page "Ferry house" text="Rain on the shutters."',
    "foe Quoll level=2",
    'encounter "Toll gate" foe="Salt Crab"',
    'encounter Later foe="Glass Wasp"',
)


@pytest.mark.parametrize(
    ("words", "page", "title"),
    [
        ("shutters", "notebook", "Ferry house"),
        ("onslaught", "library", "Onslaught"),
        ("glass wasp", "library", "Glass Wasp"),
    ],
)
def test_enter_opens_what_was_found(window, words, page, title):
    main = window("cypher", *PREPARED)
    before = main.desk.table
    search(main, words)
    assert title in main.bar.preview.text()
    press("Return")
    shown = main.pages.page
    assert (main.pages.name, (shown.title if page == "notebook" else shown.name).text()) == (page, title)
    assert main.desk.table is before and not main.bar.line.text() and not main.bar.completer.choices.isVisible()


def test_it_finds_rules_abilities_encounters_foes_at_the_table_and_menu_commands(window):
    main = window("cypher", *PREPARED)
    assert search(main, "impaired")[0][1] == "rule"
    press("Return")
    assert "impaired" in main.pages.page.topic.toPlainText().lower()
    search(main, "toll ga")
    press("Return")
    assert main.pages.page.encounters.current.name == "Toll gate"
    search(main, "ring of white")
    press("Return")
    assert labelled(main, "Salt Ward in Abilities")
    search(main, "quoll")
    press("Return")
    assert (main.pages.name, main.desk.selection) == ("table", (named(main.desk.table, "Quoll").id,))
    assert search(main, "new progress")[0] == ("New progress clock", "command")
    press("Return")
    assert popover(main).accessibleName() == "A new progress clock"


def test_a_line_that_can_run_is_run_though_a_page_has_its_name(window):
    main = window("d4", "pc Ann", "page Rest")
    assert ("Rest", "page") in search(main, "rest")
    press("Return")
    assert (main.desk.table.clock, main.pages.name) == (240, "table")
    search(main, "rest")
    press("Down", "Return")
    assert (main.desk.table.clock, main.pages.page.title.text()) == (240, "Rest")


def test_a_mistyped_line_is_refused_and_opens_nothing(window):
    main = window("d4", "pc Ann", 'page Notes text="damage Bo 1"')
    search(main, "damage Bo 1")
    press("Return")
    assert main.pages.name == "table" and "Bo" in main.bar.notice.text()


def test_the_notebooks_search_finds_rules_too(window):
    main = window("cypher")
    press("Ctrl+Shift+F")
    write("onslaught")
    assert main.pages.page.index.list.rows[0].name == "Onslaught"
