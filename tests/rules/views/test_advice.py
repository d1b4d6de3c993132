"""What previews and forms say before an action: advice, conditions, true gains, and choices gone stale."""

import pytest

from gmdesk.model.player_gateway import PlayerGateway
from rules.core.form import Form
from rules.refusal import Refusal
from rules.views.preview import preview
from tests.driving import named
from tests.player_requests import public_id, request

TOR = "pc Tor type=warrior weapons=Maul:heavy,Bow:medium:bow abilities=combat-prowess"


def tray(campaign, page, actor, target=None, selection=(), **picks):
    ids = {one.name: one.id for one in campaign.table.combatants.values()}
    mode = next(mode for mode in campaign.game.modes if mode.id == page)
    form = Form(picks)
    action = mode.ask(form, campaign.scene(ids[actor], ids.get(target), tuple(ids[name] for name in selection)))
    return {field.key: field for field in form.fields}, action, preview(campaign.game, campaign.table, action)


def test_a_foe_out_of_reach_is_named_and_the_move_is_offered(campaign):
    played = campaign("cypher", TOR, "foe Ogre level=4 distance=short")
    advice = tray(played, "attack", "Tor", "Ogre")[2].advice
    assert advice.text == "Ogre is at short range, and Maul reaches only immediate."
    assert tray(played, "attack", "Tor", "Ogre", weapon="Bow")[2].advice is None
    played.do(advice.offer.action)
    assert tray(played, "attack", "Tor", "Ogre")[2].advice is None


def test_the_preview_names_each_condition_that_counts(campaign):
    lines = ("condition Ogre prone hidden=yes", "condition Tor dazed", "condition Ogre distracted")
    played = campaign("cypher", TOR, "foe Ogre level=4", *lines)
    assert tray(played, "attack", "Tor", "Ogre")[2].conditions == "dazed −3 · prone +3"
    played = campaign("d4", "pc Ann", "foe Rat", "condition Rat blinded rolls=-1")
    fields, _, seen = tray(played, "attack", "Ann", "Rat")
    assert (seen.conditions, len(seen.dice), fields["with"].choices[0].label) == ("blinded +1", 2, "melee · 2d4")


@pytest.mark.parametrize(("power", "damage"), [("0", 5), ("2", 7)])
def test_a_weapons_button_has_the_damage_of_the_preview(campaign, power, damage):
    fields, _, seen = tray(campaign("cypher", TOR, "foe Ogre level=4 armor=2"), "attack", "Tor", "Ogre", power=power)
    assert fields["weapon"].choices[0].label == f"Maul · {damage}" and f"{damage} damage" in seen.stakes


def test_an_area_attack_takes_the_selected_foes(campaign):
    played = campaign("cypher", "pc Ila type=adept abilities=shatter", "foe Rat level=1 count=3")
    _, action, _ = tray(played, "attack", "Ila", "Rat 1", ["Rat 1", "Rat 3"], ability="Shatter")
    assert action.also == (named(played.table, "Rat 3").id,)


def test_a_foes_area_is_at_first_all_in_one_zone(campaign):
    lines = (
        TOR,
        "pc Ila type=adept",
        "pc Bo type=adept",
        "go Bo zone=-1",
        "foe Drake level=4",
        "arm Drake Fire area=yes",
    )
    played = campaign("cypher", *lines)
    tor, ila, _, drake = played.table.roster
    assert played.game.call_form(Form({"against": str(drake), "attack": "Fire"}), played.scene(tor)).who == (tor, ila)


@pytest.mark.parametrize(
    ("game", "lines", "spend", "gained"),
    [
        ("d4", ["pc Ann", "set Ann potions=2"], "use Ann potion dice=4", "Heals 1"),
        ("cypher", ["pc Ann type=adept"], "recover Ann dice=5", "Recovers 1"),
    ],
)
def test_what_is_really_gained_is_shown_and_waste_is_warned_of(campaign, game, lines, spend, gained):
    played = campaign(game, *lines)
    assert "wasted" in played.foretell(spend.rpartition(" ")[0])
    played.run("damage Ann 1")
    assert "wasted" not in played.foretell(spend.rpartition(" ")[0])
    assert played.run(spend).rolls[0].meaning == gained


def test_by_the_book_an_eased_task_needs_no_roll(campaign):
    played = campaign("cypher", "rule preset=book", TOR)
    assert tray(played, "check", "Tor", difficulty="6", assets="1")[2].advice is None
    advice = tray(played, "check", "Tor", difficulty="6", assets="2")[2].advice
    (roll,) = played.do(advice.offer.action).rolls
    assert (advice.secret, roll.dice, roll.success) == (True, (), True)


def test_help_is_the_helpers_action(campaign):
    played = campaign("cypher", TOR, "pc Ila type=adept", "start", "rollall dice=9,8", "check Tor might 9 help=Ila")
    assert played.table.fight.acted == (named(played.table, "Ila").id,)


def test_one_who_was_chosen_and_has_gone_is_not_replaced(campaign):
    played = campaign("d4", "pc Ann", "pc Bo", "pc Cy", "absent Bo")
    with pytest.raises(Refusal, match="choose another, such as Cy"):
        tray(played, "help", "Ann", other=str(named(played.table, "Bo").id))


def test_a_players_repeated_attack_never_goes_to_another_foe(campaign):
    played = campaign("d4", "pc Ann", "foe Ogre hp=8", "foe Wolf", "attack Ann Wolf dice=4")
    picks = {"foe": str(public_id(played, "Wolf"))}
    assert "such as Ogre" in PlayerGateway(played).send(request(played, "Ann", page="attack", picks=picks, faces="4"))
    assert named(played.table, "Ogre").health == 8


def test_the_stunned_are_warned_in_the_tray_and_may_only_defend_on_their_screen(campaign):
    played = campaign("cypher", TOR, "foe Ogre level=4", "condition Tor stunned")
    assert tray(played, "attack", "Tor", "Ogre")[2].advice.text == "Tor is stunned, and loses the turn."
    assert "stunned" in PlayerGateway(played).send(request(played, "Tor", page="attack"))
    assert not PlayerGateway(played).send(request(played, "Tor", page="defend"))


def test_the_preview_of_a_foes_move_has_its_damage(campaign):
    assert "Ann takes 1" in tray(campaign("d4", "pc Ann", "foe Imp hidden=yes"), "move", "Ann", "Imp")[2].title


def test_a_typed_burning_is_told_that_it_needs_its_damage(campaign):
    played = campaign("d4", "pc Ann")
    assert played.foretell("condition Ann Burning").endswith("It deals no damage unless you add damage=1.")
    assert "unless" not in played.foretell("condition Ann burning damage=2") + played.foretell("condition Ann wet")


def test_a_d4_foes_second_move_in_its_turn_is_warned_of(campaign):
    played = campaign("d4", "pc Ann", "foe Rat", "start")
    move = played.run("act Rat bites").action
    assert preview(played.game, played.table, move).warning == ""
    played.run("next")
    assert preview(played.game, played.table, move).warning == ""
    played.do(move)
    assert preview(played.game, played.table, move).warning == "Rat has already acted this turn."


def test_an_area_attack_says_what_it_needs_against_each_foe(campaign):
    foes = ("foe Rat level=3 count=3", 'condition "Rat 1","Rat 3" dazed')
    played = campaign("cypher", "pc Ila type=adept abilities=shatter", *foes)
    seen = tray(played, "attack", "Ila", "Rat 1", ("Rat 2", "Rat 3"), ability="Shatter", effort="0")[2]
    assert seen.needs == 6 and seen.stakes.endswith(" · 9+ against Rat 2")


def test_a_20_without_an_effect_says_why(campaign):
    played = campaign("cypher", TOR, "foe Ogre level=1 health=99", "damage Tor 12")
    assert named(played.table, "Tor").state == "impaired"
    assert "no effect while impaired" in played.run("attack Tor Ogre dice=20").lines[0].public_detail
    assert "impaired" not in played.run("attack Tor Ogre dice=18").lines[0].detail
