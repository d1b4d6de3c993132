"""What the log and the players' headline say."""

import pytest

from rules.words import plain


def test_the_headline_of_an_area_attack_tells_of_every_foe(campaign):
    playing = campaign("cypher", "pc Ila type=adept abilities=shatter", "foe Ogre level=2", "foe Rat level=1 health=1")
    playing.run("attack Ila Ogre ability=shatter also=Rat dice=12")
    headline = playing.table.headline
    assert plain(headline.text) == "Ila fells Rat. Ila hits Ogre."
    assert set(headline.about) == set(playing.table.combatants)


def test_changing_sides_is_one_line(campaign):
    playing = campaign("d4", "foe Guard")
    assert [plain(line.text) for line in playing.run("set Guard side=ally").lines] == ["Guard goes over to the party."]
    assert len(playing.run("set Guard side=foe hp=1").lines) == 2


def test_a_task_with_no_roll_says_what_eased_it(campaign):
    playing = campaign("cypher", "rule preset=book", "pc Tor type=warrior")
    (line,) = playing.run("check Tor might 3 assets=1 routine=yes").lines
    assert plain(line.detail) == "no roll needed: eased by 3 asset = 3 against 3"


@pytest.mark.parametrize("lines", [("damage Rat 9", "end"), ("remove Rat",)])
def test_a_card_that_goes_with_its_foe_leaves_a_line_for_the_gm(campaign, lines):
    played = campaign("d4", "pc Ann", "foe Rat hp=2", "start", "attack Ann Rat dice=2")
    told = [played.run(line) for line in lines][-1].lines[-1]
    assert (told.text, told.detail, told.public) == ("The setback card is withdrawn.", "Ann suffers a setback.", "")
    assert not played.table.cards


def test_the_headline_counts_the_results_that_it_leaves_to_the_small_print(campaign):
    playing = campaign("cypher", "pc Ila type=adept abilities=shatter", "foe Rat level=1 health=9 count=5")
    playing.run('attack Ila "Rat 1" ability=shatter also="Rat 2","Rat 3","Rat 4","Rat 5" dice=12')
    assert plain(playing.table.headline.text).endswith("Ila hits Rat 3. And 2 more.")
    assert plain(playing.table.headline.detail).endswith("Ila hits Rat 4. · Ila hits Rat 5.")


def test_the_reroll_of_an_area_attack_says_that_it_is_for_all_its_foes(campaign):
    playing = campaign("cypher", "pc Ila type=adept abilities=shatter", "xp 1", "foe Ogre level=5 count=2")
    playing.run('attack Ila "Ogre 1" ability=shatter also="Ogre 2" dice=4')
    (offer,) = playing.game.offers(playing.table, playing.table.order()[0].id)
    assert offer.label == "Reroll Ila’s attack on 2 foes, 1 XP"
