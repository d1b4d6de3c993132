"""Links are found from a page's own folder, and follow a rename or a move (T22, T27)."""

from pathlib import Path

import pytest

from gmdesk.games.registry import open_campaign
from gmdesk.model.player_gateway import PlayerGateway
from rules.campaign.notebook import pages
from rules.campaign.notebook.additions import Additions, AddToNotebook
from rules.core.limits import MAX_PAGE
from rules.core.notebook import Page, Picture
from rules.refusal import Refusal
from rules.text import tree

INPUTS = Path(__file__).parents[2] / "inputs" / "pages"
PICTURES = (
    Picture(name="map.png", key="cellar", file="Cellar/map.png"),
    Picture(name="map (2).png", key="tower", file="Tower/map.png"),
    Picture(name="a.png", key="a"),
)


def with_page(campaign, text, *lines, folder="Tower", shown=0):
    played = campaign("d4", "page Old folder=Items", "pc Ann", "progress Doom of=4 hidden=yes", *lines)
    page = Page(name="Stairs", folder=folder, text=text, shown=shown)
    played.do(AddToNotebook(additions=Additions(pages=(page,), pictures=PICTURES)))
    return played


def pictures_shown(played, name="Stairs"):
    return [node.key for node in tree.walk(PlayerGateway(played).page(name)) if isinstance(node, tree.Picture)]


@pytest.mark.parametrize(
    ("link", "folder", "keys"),
    [
        ("![](./map.png)", "Tower", ["tower"]),
        ("![[map.png]]", "Tower", ["tower"]),
        ("![[Cellar/map.png]]", "Tower", ["cellar"]),
        ("![](../Cellar/map.png)", "Tower", ["cellar"]),
        ("![](Vault/Cellar/map.png)", "Tower", ["cellar"]),
        ("![](./map.png) ![](Attic/map.png)", "Attic", []),
        ("![](art/a.png)", "Attic", ["a"]),
    ],
)
def test_a_picture_is_never_another_folders(campaign, link, folder, keys):
    assert pictures_shown(with_page(campaign, link, folder=folder, shown=1)) == keys


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        (
            "[w](Old.md) [w](<Old.md#A b>)",
            'page Old name="New one"',
            "[w](../Items/New%20one.md) [w](../Items/New%20one.md#A%20b)",
        ),
        ('[w](../Items/Old.md "t")\n\n[1]: Old.md', "page Old folder=Tower", '[w](Old.md "t")\n\n[1]: Old.md'),
        ("[![](a.png)](Old.md) ![[a.png|30]]", "picture a.png name=b", "[![](../b.png)](Old.md) ![[b.png|30]]"),
        (
            "[her](Ann.md) [[Doom]] [w](https://a.example/Ann.md)",
            "set Ann name=Bo",
            "[her](Bo.md) [[Doom]] [w](https://a.example/Ann.md)",
        ),
        ("[[Doom]]", "progress Doom name=Fate", "[[Fate]]"),
        ("![](./map.png) [[Old]]", "page Stairs folder=Cellar", "![](../Tower/map.png) [[Old]]"),
    ],
)
def test_every_form_of_link_follows(campaign, before, line, after):
    played = with_page(campaign, before)
    played.run(line)
    assert pages.named(played.table, "Stairs").text == after


@pytest.mark.parametrize(
    "line", ["page Old name=Orlok", "progress Doom name=Orlok", "page Stairs folder=Cellar", "picture a.png name=Orlok"]
)
def test_renaming_what_players_cannot_see_leaves_a_shown_page_as_it_was(campaign, line):
    text = "[[Old]] [[Items/Old#Wick]] [[Doom]] ![[Old]] ![[map.png]] ![[a.png]]\n\n| a | b |\n|-|-|\n| [[Old]] | c |"
    played = with_page(campaign, text, shown=1)
    before = PlayerGateway(played).page("Stairs")
    played.run(line)
    assert PlayerGateway(played).page("Stairs") == before


def test_players_read_the_new_name_of_what_they_know(campaign):
    played = with_page(campaign, "[[Ann]] and [[Old]], %%[[Old]]%%", shown=1)
    played.run("set Ann name=Bo")
    played.run("page Old name=New")
    assert pages.named(played.table, "Stairs").text == "[[Bo]] and [[New|Old]], %%[[New]]%%"


def test_a_rename_that_would_take_a_page_or_a_row_past_its_limit_is_refused(campaign):
    played = with_page(campaign, "[[Old]]".ljust(MAX_PAGE, "."), f'table Sky rows="{"[[Ann]]":.<2000}"')
    with pytest.raises(Refusal, match="the page Stairs past 200,000"):
        played.run("page Old name=Older")
    with pytest.raises(Refusal, match="a row of Sky past 2,000"):
        played.run("set Ann name=Anna")


def test_an_exported_vault_has_the_renamed_link(campaign_file, gmdesk, tmp_path):
    path = campaign_file("d4")
    gmdesk("import", path, "--notebook", INPUTS / "links")
    with open_campaign(path) as played:
        played.run("page Lamp name=Lantern")
    gmdesk("export", path, "--only", "notebook", "-o", tmp_path / "out")
    assert (tmp_path / "out/Places/Shed.md").read_text() == "Here is [the lamp](../Items/Lantern.md).\n"
    assert (tmp_path / "out/Items/Lantern.md").exists()


def test_two_imported_pictures_of_one_name_stay_with_their_pages(campaign_file, gmdesk):
    path = campaign_file("d4")
    gmdesk("import", path, "--notebook", INPUTS / "same-name")
    with open_campaign(path) as played:
        keys = {picture.file: picture.key for picture in played.table.pictures.values()}
        for name, folder in (("Stairs", "Tower"), ("Vault", "Cellar")):
            played.run(f"page {name} shown=yes")
            assert pictures_shown(played, name) == [keys[f"{folder}/map.png"]]
