"""Players cannot tell a notebook with secrets from its twin without them (T16, T22, T23, T25)."""

import random

import msgspec
import pytest

from gmdesk.cli import players_report
from gmdesk.model import journal
from gmdesk.model.player_gateway import PlayerGateway
from rules.campaign.notebook import gallery, pages
from rules.campaign.notebook.importing import Additions, AddToNotebook
from rules.core.notebook import Picture
from tests import images
from tests.model.test_secrecy import outcome


def all_that_players_get(campaign):
    view = PlayerGateway(campaign).view(200)
    story = [journal.recap(campaign, night, everything=True) for night in journal.nights(campaign)]
    story += [journal.recap(campaign, night) for night in journal.nights(campaign)]
    return msgspec.to_builtins([view, players_report.report(view), players_report.describe(view), story])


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


@pytest.mark.parametrize(
    ("with_secrets", "without"),
    [
        ("It turns. %%Oswin turns it.%% Ask.", "It turns. Ask."),
        ("It turns %%by itself%%.", "It turns."),
        ("%%First.%% It turns.", "It turns."),
        ("One\n%%Two\n\nThree%%\nFour", "One\nFour"),
        ("One\n\n%%Two%%\n\nThree", "One\n\nThree"),
        ("- One\n- %%Two%%\n1. %%Three%%\n## %%Four%%\n- Five", "- One\n- Five"),
        ("| a | b |\n|-|-|\n| %%c%% | %%d%% |\n| e | f |", "| a | b |\n|-|-|\n| e | f |"),
        ("Open %%and never closed\n\nMore", "Open"),
        ("```\nA %%in code%%\n```", "```\nA\n```"),
        ("---\ntags: [villain]\n---\nA miller.", "A miller."),
        ("\ufeff---\r\nrole: spy\r\n---\r\nA miller.\r\n", "A miller."),
        ("---\nnote: %%\n---\nStill secret%% A miller.", "A miller."),
        ("Ask [[Crypt|the sexton]] or [[Crypt]].", "Ask the sexton or Crypt."),
        ("Ask [[Crypt#Third tomb|him]], ![[Crypt|it]].", "Ask him, it."),
        ("Ask [the sexton](Secret%20crypt.md).", "Ask the sexton."),
        ("Ask [him][1].\n\n[1]: Secret-crypt.md", "Ask him."),
        ("[[Cr%%x%%ypt|Here]] [[Wolf|a beast]] [[Loot|a chest]]", "Here a beast a chest"),
        ("A door. ![[the-lich.png]] ![a lich](art/lich.png)", "A door."),
    ],
)
def test_a_shown_page_reads_like_one_that_never_had_the_secret(campaign, with_secrets, without):
    one, other = campaign("d4", "page Crypt text=Bones"), campaign("d4")
    one.do(pages.WritePage(page="Mill", text=with_secrets, shown=True))
    other.do(pages.WritePage(page="Mill", text=without, shown=True))
    assert all_that_players_get(one) == all_that_players_get(other)
    assert PlayerGateway(one).view().handouts[0].text == without


def test_a_link_leads_on_only_while_its_page_is_shown(campaign):
    played = campaign("d4", "page Weir text=Wet shown=yes", 'page Mill text="See [[weir|the dam]]." shown=yes')
    assert PlayerGateway(played).view().handouts[0].text == "See [[Weir|the dam]]."
    played.run("page Weir shown=no")
    assert [one.text for one in PlayerGateway(played).view().handouts] == ["See the dam."]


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
