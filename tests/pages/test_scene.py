"""Running a scene from the table's stage."""

import pytest

from gmdesk.model.player_gateway import PlayerGateway
from gmdesk.pages.notebook.scene import SceneView
from rules.campaign.notebook import pages
from rules.text import tree
from tests.driving import button, click, from_menu, labelled, named, pick, popover, press
from tests.pages.test_notebook import click_words, notebook_of, text_of

FERRY = """> Rain hammers the shutters. %%It is a spell.%%

[[Oswin]] asks 2d6 coins. %%He lies.%% An [[Eel]] swims in the [[Weather]].

Poling is `/call agile`, and fills [[The tide]]. Then [[The pans]], or `/damage Nobody 1`.
"""
LINES = (
    *("pc Ann", "pc Bo", 'entry Eel hp=3 note="Blind."', 'progress "The tide" of=4'),
    *('page Oswin folder=People text="Sixty, and deaf."', 'page "The pans" text="> White to the horizon."'),
)


@pytest.fixture
def main(window, qtbot):
    main = window("d4", *LINES)
    main.desk.do(pages.WritePage(page="Ferry", text=FERRY, pinned=True))
    main.scene = main.findChild(SceneView)
    qtbot.waitUntil(lambda: bool(main.scene.text.toPlainText()))
    return main


def read(main):
    return main.scene.text.toPlainText().replace("\xa0", " ")


def test_a_person_a_foe_and_a_clock_open_in_place(main):
    assert "He lies." in read(main) and "%%" not in read(main)
    click_words(main.scene.text, "Oswin")
    assert read(main).index("2d6") < read(main).index("Sixty, and deaf.") < read(main).index("Poling")
    click_words(main.scene.text, "Eel")
    assert "Blind." in read(main) and "Sixty" not in read(main)
    click_words(main.scene.text, "To the table")
    click_words(main.scene.text, "The tide")
    click_words(main.scene.text, "Fill one")
    assert "1 of 4" in read(main)
    click_words(main.scene.text, "Close")
    assert "1 of 4" not in read(main) and named(main.desk.table, "Eel") and main.pages.page is None


def test_a_typed_line_is_a_button_that_players_never_get(main):
    click_words(main.scene.text, "Deal 1 damage")
    assert "Nobody" in main.scene.notice.text()
    click_words(main.scene.text, "Call for Agile")
    assert [card.kind for card in main.desk.table.cards] == ["call", "call"]
    main.desk.campaign.run("page Ferry shown=yes")
    assert "agile" not in repr(PlayerGateway(main.desk.campaign).page("Ferry"))


def ticked(main):
    return [is_used for _, is_used in main.scene.text.buttons_in_view()].count(True)


def test_a_used_button_has_a_tick_for_as_long_as_its_action_stands(main):
    run, places = main.desk.campaign.run, [box for box, _ in main.scene.text.buttons_in_view()]
    click_words(main.scene.text, "Deal 1 damage")
    assert ticked(main) == 0
    click_words(main.scene.text, "Call for Agile")
    assert ticked(main) == 1 and [box for box, _ in main.scene.text.buttons_in_view()] == places
    for line, ticks in (("damage Ann 1", 1), ("undo", 1), ("undo", 0), ("redo", 1), ("undo", 0), ("damage Ann 1", 0)):
        run(line)
        assert ticked(main) == ticks, line


def test_a_box_is_shown_alone_and_taken_down(main):
    gateway = PlayerGateway(main.desk.campaign)
    click_words(main.scene.text, "Show")
    (shown,) = gateway.pages()
    assert shown.on_screen and tree.words_of(gateway.page(shown.name)) == "Rain hammers the shutters."
    click_words(main.scene.text, "Take down")
    assert not gateway.pages()[0].on_screen
    press("Ctrl+Z", "Ctrl+Z")
    assert not gateway.pages()


def test_a_draw_can_be_told_to_the_players(main):
    click_words(main.scene.text, "Draw")
    click(button(main.scene, "Tell the players"))
    assert main.desk.table.drawn_for_players in PlayerGateway(main.desk.campaign).view().log[-1][0]


def test_another_scene_is_one_click_away(main):
    click_words(main.scene.text, "Go there")
    assert main.scene.name.text() == "The pans"
    from_menu(main.scene.scenes, "Ferry")
    assert main.scene.name.text() == "Ferry"
    from_menu(main.scene.scenes, "Put the scene away")
    assert not main.desk.table.pinned and not read(main)


def test_the_whole_page_is_read_first_and_can_go_to_one_character(main):
    from_menu(main.scene.scenes, "Show the page")
    assert "He lies" not in labelled(popover(main), "The players' version").toPlainText()
    click(button(popover(main), "Only to some"))
    click(button(popover(main), "Bo"))
    click(popover(main).confirm)
    assert pages.named(main.desk.table, "Ferry").to == (named(main.desk.table, "Bo").id,)


def test_one_box_can_go_to_one_character(main):
    from_menu(main.scene.scenes, "Show the page")
    pick(popover(main).form, "part", "Only box 1")
    foretold = popover(main).title.text(), labelled(popover(main), "The players' version").toPlainText()
    click(button(popover(main), "Only to some"))
    click(button(popover(main), "Bo"))
    click(popover(main).confirm)
    gateway, table = PlayerGateway(main.desk.campaign), main.desk.table
    (shown,) = gateway.pages(named(table, "Bo").public_id)
    assert foretold == (f"Players will read: {shown.name}", "Rain hammers the shutters.")
    assert not (gateway.pages() or gateway.pages(named(table, "Ann").public_id) or pages.named(table, "Ferry").shown)


def test_the_editor_writes_a_button_from_a_form(window):
    main = window("cypher", "pc Tor type=warrior", "pc Ila type=adept", "page Ferry")
    page = notebook_of(main).page
    if not page.is_editing:
        click(page.edit)
    click(page.add_button)
    pick(page.button_form.form, "pool", "Speed")
    click(page.button_form.insert)
    press("Escape")
    assert text_of(main, "Ferry").startswith("`/call speed ") and "who" not in text_of(main, "Ferry")
    click(page.play)
    assert main.pages.page is None and main.desk.table.pinned


def test_what_an_earlier_scene_showed_can_be_taken_down_from_the_next(main):
    assert not main.scene.take_down.isVisible()
    click_words(main.scene.text, "Show")
    click_words(main.scene.text, "Go there")
    assert main.scene.name.text() == "The pans" and "Ferry" in main.scene.take_down.text()
    click(main.scene.take_down)
    assert main.desk.table.on_screen is None and not main.scene.take_down.isVisible()
