"""Foes' pictures, and photographs from a phone."""

import json

import pytest
from PySide6.QtGui import QImage

from gmdesk.games.registry import open_campaign
from gmdesk.importing import own
from rules.campaign import bestiary
from rules.campaign.notebook import gallery
from rules.shared.editing import Portray
from tests import images
from tests.driving import button, click, click_row, from_menu, named, press
from tests.players.test_screen import opened


def photograph(path, width=300, height=400):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(0x336633)
    assert image.save(str(path))
    return path


@pytest.fixture
def chosen(tmp_path, monkeypatch, qapp):
    path = photograph(tmp_path / "ogre.jpg")
    monkeypatch.setattr("gmdesk.widgets.file_dialogs.ask_for_picture", lambda *_: path)


@pytest.mark.usefixtures("chosen")
def test_a_foes_picture_is_shown_when_it_is_revealed_and_on_its_turn(window):
    main = window("d4", "pc Ann", "pc Bo", "foe Ogre hidden=yes", "start")
    screen = opened(main)
    click_row(main.initiative.list, "Ogre")
    main.commands["foe-picture"].trigger()
    key = named(main.desk.table, "Ogre").portrait
    assert key and not main.player_gateway.picture(key)
    on_show = [screen.foe_picture.isVisible()]
    for line in ("reveal Ogre", "next", "next", "next"):
        main.desk.campaign.run(line)
        on_show.append(screen.foe_picture.isVisible())
    assert on_show == [False, True, False, True, False]
    click_row(main.initiative.list, "Ogre")
    main.commands["foe-picture-away"].trigger()
    assert not named(main.desk.table, "Ogre").portrait
    press("Ctrl+Z")
    assert named(main.desk.table, "Ogre").portrait == key


@pytest.mark.usefixtures("chosen")
def test_an_entrys_picture_goes_to_the_table_with_it(window):
    main = window("cypher")
    main.commands["bestiary"].trigger()
    page = main.pages.page
    from_menu(button(page.entry, "⋯"), "Choose a picture")
    click(button(page, "To the table"))
    (foe,) = main.player_gateway.view().combatants
    assert QImage.fromData(main.player_gateway.picture(foe.portrait)).size().toTuple() == (300, 400)


def test_a_large_portrait_from_the_gallery_is_decoded_small(window, tmp_path):
    main = window("d4", "pc Ann", "foe Ogre", "start", "next")
    screen, campaign = opened(main), main.desk.campaign
    key = images.stored(campaign, photograph(tmp_path / "wide.jpg", 2 * gallery.HANDOUT, 100).read_bytes())
    campaign.do(Portray(who=named(campaign.table, "Ogre").id, key=key))
    assert screen.foe_picture.isVisible()
    assert screen._image(key).size().toTuple() == (gallery.HANDOUT, 50)


def test_an_entrys_picture_survives_an_export(campaign, campaign_file, gmdesk, tmp_path):
    first, second = campaign("d4", "entry Grue hp=3"), campaign_file("d4")
    key = images.stored(first, images.png())
    first.do(bestiary.Write(entry="Grue", change=Portray(who=bestiary.ALONE, key=key)))
    exported = tmp_path / "export.json"
    exported.write_text(json.dumps(own.document(first)))
    assert gmdesk("import", second, exported)[0] == 0
    with open_campaign(second) as other:
        assert other.file.picture(bestiary.named(other.game, other.table, "Grue").portrait) == images.png()
