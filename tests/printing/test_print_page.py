"""Choosing cards, portraits and notes in the window."""

from PySide6.QtWidgets import QApplication

from gmdesk.window.features.notebook import NotebookFeature
from rules.campaign.notebook import pages
from rules.shared.editing import Portray
from tests import images
from tests.driving import button, click, named, pick, picture, press


def copied(page):
    click(button(page, "Copy as text"))
    return QApplication.clipboard().text()


def test_cards_for_every_item_or_only_cyphers(window):
    main = window("cypher", "item Tor Glowglobe kind=cypher level=4", sample=True)
    press("Ctrl+P")
    page = main.pages.page
    pick(page.options, "kind", "Cards to cut out")
    assert "Maul" in copied(page)
    click(button(page.options, "Only cyphers"))
    assert "Glowglobe" in copied(page) and "Maul" not in copied(page)


def test_portraits_can_be_left_off(window, tmp_path):
    main = window("d4", "pc Ann")
    key = images.stored(main.desk.campaign, picture(tmp_path / "ann.png").read_bytes())
    main.desk.do(Portray(who=named(main.desk.table, "Ann").id, key=key))
    press("Ctrl+P")
    options = main.pages.page.options
    assert options.value[0].bands[0].blocks[0].portrait
    click(button(options, "Portraits"))
    assert not options.value[0].bands[0].blocks[0].portrait


def test_the_open_page_of_the_notebook_is_offered_without_its_secrets(window):
    main = window("d4", "page Abbey text=Bells", 'page Mill text="It turns. %%MARKER%%"')
    press("Ctrl+M")
    main.findChild(NotebookFeature).state.open(pages.named(main.desk.table, "Mill"))
    press("Ctrl+P")
    page = main.pages.page
    assert "It turns." in copied(page) and "MARKER" not in copied(page)
    click(button(page.options, "With the GM's secrets"))
    assert "MARKER" in copied(page)
    pick(page.options, "Page", "Abbey")
    assert "Bells" in copied(page)
