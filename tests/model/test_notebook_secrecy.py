"""Players cannot tell a notebook with secrets from its twin without them (T16, T22, T23, T25)."""

import random

import msgspec
import pytest

from gmdesk.cli import players_report
from gmdesk.model import journal
from gmdesk.model.player_gateway import PlayerGateway
from rules.campaign.notebook import gallery, pages
from rules.campaign.notebook.additions import Additions, AddToNotebook
from rules.core.notebook import Picture
from rules.core.table import Character, Item
from rules.refusal import Refusal
from rules.text import writing
from rules.views.public_copy import PUBLIC, public_copy
from tests import images
from tests.model.test_secrecy import outcome


def all_that_players_get(campaign):
    gateway = PlayerGateway(campaign)
    view = gateway.view(200)
    story = [journal.recap(campaign, night, everything=True) for night in journal.nights(campaign)]
    story += [journal.recap(campaign, night) for night in journal.nights(campaign)]
    return msgspec.to_builtins([view, players_report.report(view, gateway), players_report.describe(view), story])


def public_line(dice):
    page, clock = dice.choice(["Mill", "Weir", "Inn"]), dice.choice(["Alarm", "Tide"])
    return dice.choice(
        [
            f'page {page} text="Past the [[Mill]], [[Crypt]] and [[Plot|a rumour]]." shown=yes',
            *(f"page {page} shown=yes", f"page {page} shown=no", f"page {page} screen=no", f"page {page} remove=yes"),
            *(f"progress {clock} of=4", f"progress {clock} by=2", f"progress {clock} by=-1"),
            *(f"progress {clock} remove=yes", "draw Weather public=yes", "next"),
        ]
    )


def secret_line(dice):
    page, clock = dice.choice(["Crypt", "Plot"]), dice.choice(["Betrayal", "Doom"])
    return dice.choice(
        [
            *(f'page {page} text="Under the [[Mill]]."', f"page {page} remove=yes", f"page {page} pinned=yes"),
            *(f"page {page} folder=Act", 'page Mill add="%%Oswin turns it.%%"', "page Inn folder=Traps"),
            *(f"progress {clock} of=2 hidden=yes", f"progress {clock} by=1", f"progress {clock} remove=yes"),
            *('table Crypt rows="A|B"', "draw Crypt", "draw Names"),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_a_notebook_with_secrets_looks_like_its_twin(campaign, game, seed):
    dice, plain, secret = random.Random(seed), campaign(game, sample=True), campaign(game, sample=True)
    for step in range(70):
        if dice.random() < 0.5:
            outcome(secret, line := secret_line(dice), step)
        elif outcome(plain, line := public_line(dice), step):
            assert outcome(secret, line, step), line
        assert all_that_players_get(secret) == all_that_players_get(plain), line


def texts(campaign, who=None):
    gateway = PlayerGateway(campaign)
    return {one.name: writing.markdown(gateway.page(one.name, who), str) for one in gateway.pages(who)}


def test_a_link_leads_on_only_while_its_page_is_shown(campaign):
    played = campaign("d4", "page Weir text=Wet shown=yes", 'page Mill text="See [[Weir]]." shown=yes')
    assert texts(played)["Mill"] == "See [[Weir]]."
    played.run("page Weir shown=no")
    assert texts(played) == {"Mill": "See Weir."}


def test_a_page_for_some_characters_reaches_them_alone(campaign):
    lines = ("pc Ann", "pc Bo", "pc Cy", 'page Inn text="[[Dream]] ![[Dream]]" shown=yes')
    played, twin = campaign("d4", *lines, "page Dream text=Falling", "page Dream to=Ann,Cy"), campaign("d4", *lines)
    assert all_that_players_get(played) == all_that_players_get(twin)
    ann, bo, cy = (one.id for one in PlayerGateway(played).view().party)
    assert texts(played, ann)["Dream"] == texts(played, cy)["Dream"] == "Falling"
    assert texts(played, bo) == texts(twin, bo) and not PlayerGateway(played).page("Dream", bo)
    with pytest.raises(Refusal, match="never goes on the shared screen"):
        played.run("page Dream screen=yes")
    played.run("page Dream shown=yes")
    assert "Dream" in texts(played)
    played.run("page Dream to=Bo")
    assert "Dream" not in texts(played) | texts(played, ann) and played.table.on_screen is None


def test_a_box_is_shown_without_the_rest_of_its_page(campaign):
    played = campaign("d4")
    text = "The miller lies.\n\n> [!secret] Run\n\n> Rain %%of frogs%% on [[Crypt|a door]].\n\n> [!tip] Look\n> Up"
    played.do(pages.WritePage(page="Murder at the mill", text=text))
    for _ in range(2):
        played.run("page Murder box=1")
    assert texts(played) == {"Rain on a door.": "Rain on a door."}
    assert "Murder" not in str(all_that_players_get(played)) + str(texts(played))
    with pytest.raises(Refusal, match="has 2 boxes"):
        played.run("page Murder box=3")
    played.run("page Murder box=1 shown=no")
    assert not texts(played)


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_secret_words_in_what_a_character_carries_reach_no_player(campaign, game):
    def played(words):
        return campaign(
            game,
            "pc Ann" + (" type=warrior" if game == "cypher" else ""),
            f'item Ann "Lamp %%{words}%%" uses=2 text="Bright. %%{words}%% <!-- {words} -->"',
            f'item stash Rope text="Long. %%{words}"',
            f'learn Ann Hum text="A tune. %%{words}%%" uses=2 per=day',
            f'set Ann notes="{words}"',
            f'goal "Go home %%{words}%%"',
            *("use Ann Lamp", "use Ann Hum", "give Ann Lamp to=stash", f'log "Dusk. %%{words}%%" public=yes'),
        )

    one = played("HUSH")
    assert all_that_players_get(one) == all_that_players_get(played("other words"))
    assert "A tune." in str(all_that_players_get(one))


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_a_characters_field_is_the_gms_until_it_is_listed_as_public(campaign, game):
    played = campaign(game, sample=True)
    listed = {*PUBLIC[Character], *played.game.public_fields}
    assert set(played.game.character.__struct_fields__) - listed == {
        "note",
        "notes",
        "player_notes",
        "hidden",
        "origin",
    }
    assert set(Item.__struct_fields__) - set(PUBLIC[Item]) == {"unidentified"}
    first = played.table.every(Character)[0]
    marked = msgspec.structs.replace(first, note="HUSH", notes="HUSH", origin="HUSH")
    assert "HUSH" not in repr(public_copy(marked, played.game.public_fields))


def test_removing_a_hidden_clock_leaves_its_lines_withdrawn(campaign):
    played = campaign("d4", "progress Doom of=4", "progress Doom by=1", "progress Doom hidden=yes")
    played.run("progress Doom remove=yes")
    assert "Doom" not in str(all_that_players_get(played))


def test_a_revealed_clock_looks_like_a_new_one(campaign):
    one = campaign("d4", "progress Doom of=4 hidden=yes", "progress Tide of=6", "progress Doom by=1")
    other = campaign("d4", "progress Tide of=6", "progress Doom of=4 by=1")
    one.run("progress Doom hidden=no")
    assert all_that_players_get(one) == all_that_players_get(other)


def test_players_never_see_a_page_half_typed(campaign):
    played = campaign("d4", 'page Mill text="A mill. %%Oswin turns it.%%" shown=yes')
    before = all_that_players_get(played)
    played.keep_typing(pages.named(played.table, "Mill"), "A %% mill. %%Oswin turns it.%%")
    played.run("roll d6 secret=yes")
    assert all_that_players_get(played) == before


def test_players_can_fetch_only_the_pictures_of_shown_pages(campaign):
    played = campaign("d4")
    drawn = {"map.png": images.png("red"), "lich.png": images.png("green"), "inn.png": images.png("blue")}
    keys = {name: images.stored(played, image) for name, image in drawn.items()}
    played.do(AddToNotebook(additions=Additions(pictures=tuple(Picture(name=n, key=k) for n, k in keys.items()))))
    played.run('page Road text="![[map.png|300]] %%![[lich.png]]%%" shown=yes')
    gateway = PlayerGateway(played)
    assert [gateway.picture(key) for key in keys.values()] == [drawn["map.png"], b"", b""]
    assert "map.png" not in str(all_that_players_get(played))
    played.do(gallery.ChangePicture(picture="inn", shown=True))
    played.run("page Road shown=no")
    assert [gateway.picture(key) for key in keys.values()] == [b"", b"", drawn["inn.png"]]
