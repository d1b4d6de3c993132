"""Players cannot tell a fight with secrets from its twin without them (T14 to T16)."""

import json
import random

import msgspec
import pypdf
import pytest

from gmdesk.model import journal
from gmdesk.model.player_gateway import PlayerGateway
from gmdesk.printing import documents
from gmdesk.printing.blocks import as_text
from rules.core.table import Character, Foe
from rules.refusal import Refusal
from rules.shared.editing import Portray
from rules.views.players import Request, View, players_table
from rules.words import plain
from tests import images
from tests.player_requests import public_id, request


def public_line(dice, campaign):
    table = campaign.table
    pc = dice.choice(table.every(Character)).name
    foe = dice.choice([one.name for one in table.every(Foe) if not one.hidden] or ["nobody"])
    return dice.choice(
        [
            *["next"] * 6,
            *[f'attack "{pc}" "{foe}"'] * 2,
            *(
                "start",
                "rollall",
                "rollall",
                "dismiss",
                f'defend "{pc}" "{foe}"',
                f'damage "{foe}" 2',
                f'remove "{foe}"',
            ),
            *(f'condition "{dice.choice([pc, foe])}" dazed rounds=2', f'turn "{pc}"', f'heal "{pc}" 3'),
            f"foe Goblin {'level=2' if campaign.game.id == 'cypher' else 'hp=3'} count={dice.randint(1, 2)}",
            dice.choice(["end", "next", "next"]),
            dice.choice([f'done "{pc}"', f'help "{pc}" "{table.every(Character)[0].name}"', f'flee "{foe}"']),
        ]
    )


def secret_line(dice, campaign):
    table = campaign.table
    anyone = dice.choice(list(table.combatants.values())).name
    lurker = dice.choice([one.name for one in table.every(Foe) if one.hidden] or ["nobody"])
    strength = "level=9" if campaign.game.id == "cypher" else "hp=9"
    return dice.choice(
        [
            *[f"foe {dice.choice(['Goblin', 'Lurker'])} {strength} hidden=yes count={dice.randint(1, 2)}"] * 2,
            *(f'damage "{lurker}" 5', f'remove "{lurker}"', f'move "{lurker}" {dice.randint(1, 5)}'),
            *(
                f'note "{anyone}" hush',
                f'condition "{anyone}" cursed rounds=2 hidden=yes',
                "roll d20 secret=yes",
                "log hush",
            ),
        ]
    )


def outcome(campaign, line, seed):
    campaign.random.seed(seed)
    try:
        campaign.run(line)
    except Refusal:
        return False
    return True


def seen(campaign):
    gateway = PlayerGateway(campaign)
    view = gateway.view()
    return view, gateway.prompt(Request(who=view.party[0].id, page=view.page))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_a_fight_with_secrets_looks_like_its_twin(campaign, game, seed):
    dice, plain, secret = random.Random(seed), campaign(game, sample=True), campaign(game, sample=True)
    for step in range(70):
        if dice.random() < 0.35:
            outcome(secret, line := secret_line(dice, secret), step)
        elif outcome(plain, line := public_line(dice, plain), step):
            assert outcome(secret, line, step), line
            while secret.table.active and secret.table.active.hidden:
                secret.run("next")
        assert seen(secret) == seen(plain), line


def test_the_view_and_requests_are_plain_values(campaign):
    view = PlayerGateway(campaign("cypher", "start", sample=True)).view()
    assert msgspec.json.encode(msgspec.json.decode(data := msgspec.json.encode(view), type=View)) == data


def all_that_players_get(campaign):
    """The view, each character's and ally's prompt for each page and card, and the story, as they would be sent."""
    gateway = PlayerGateway(campaign)
    view = gateway.view(200)
    requests = [Request(who=one.id, page=page.value) for one in view.combatants for page in one.pages]
    requests += [Request(who=card.who, card=card.id) for card in view.cards]
    story = [journal.recap(campaign, night, everything=True) for night in journal.nights(campaign)]
    story += [journal.recap(campaign, night) for night in journal.nights(campaign)]
    return msgspec.to_builtins({"view": view, "prompts": list(map(gateway.prompt, requests)), "story": story})


def assert_twins(one, other, lines):
    """A pair of lines gives one to each campaign, and None gives it nothing."""
    for line in lines:
        for campaign, own in zip((one, other), (line, line) if isinstance(line, str) else line, strict=True):
            if own:
                campaign.run(own)
        assert all_that_players_get(one) == all_that_players_get(other), line


CYPHER = (
    "pc Tor type=warrior weapons=Maul:heavy armor=3",
    "pc Ila type=adept abilities=onslaught,scan,ward",
    "xp 2",
    "foe Ogre level=3 health=200 damage=2",
    "arm Ogre Rock damage=2",
)
D4 = ("pc Ann", "pc Bo", "foe Ogre hp=40")

# Each face fails or succeeds against both twins, and Tor's armor stops either blow: players may learn from those.
CYPHER_FIGHT = (
    *("start", "answer dice=18", "answer dice=2"),
    *("attack Tor Ogre dice=2", "reroll Tor dice=17", "attack Tor Ogre dice=19", "answer damage"),
    *("attack Ila Ogre ability=onslaught pierce=yes dice=16", "use Ila scan on=Ogre", "next"),
    *("defend Tor Ogre dice=2", "defend Tor Ogre attack=Rock dice=16"),
    *("call speed against=Ogre attack=Rock who=Tor", "answer dice=3"),
    *("call speed against=Ogre attack=Rock who=Ila", "dismiss"),
    *("damage Ogre 5", "heal Ogre 2", "heal Ogre 999", "damage Ogre 999", "end"),
)
D4_FIGHT = (
    *("start", "attack Ann Ogre dice=3", "attack Bo Ogre dice=2", "answer take", "next", "next"),
    *("damage Ogre 2", "heal Ogre 1", "heal Ogre 999", "damage Ogre 999", "end"),
)
LEVELS = ("set Ogre level=4", "arm Ogre Rock damage=2 level=5")
FIGURES = ("set Ogre armor=2", "set Ogre damage=3", "set Ogre max_health=300 health=300", "arm Ogre Rock damage=3")


@pytest.mark.parametrize("secret", [*LEVELS, *FIGURES])
def test_a_cypher_foes_figures_change_nothing_that_players_get(campaign, secret):
    assert_twins(campaign("cypher", *CYPHER), campaign("cypher", *CYPHER, secret), CYPHER_FIGHT)


def test_a_blast_that_misses_tells_players_no_figure(campaign):
    lines = ("rule preset=book", "learn Ila shatter", "arm Ogre Breath damage=9 area=yes miss=5")
    desk = campaign("cypher", *CYPHER, *lines)
    desk.run("attack Ila Ogre ability=shatter effort=0 power=1 dice=2")
    desk.run("defend Tor Ogre attack=Breath effort=0 dice=16")
    (missed, _), (defended, arithmetic) = PlayerGateway(desk).view().log[-2:]
    assert plain(missed) == "Ila only grazes Ogre with the blast."
    assert "takes 2" in defended and "5" not in arithmetic


@pytest.mark.parametrize("secret", ["note Tor hush", "note Ogre hush", *LEVELS, "set Ogre armor=2 damage=3"])
def test_the_table_that_players_forms_run_on_has_no_secret(campaign, secret):
    twins = campaign("cypher", *CYPHER, "start"), campaign("cypher", *CYPHER, secret, "start")
    one, other = (players_table(each.game, each.table) for each in twins)
    assert one == other


def test_showing_difficulties_shows_no_other_figure(campaign):
    lines = (*CYPHER, "rule show_difficulty=yes")
    assert_twins(campaign("cypher", *lines), campaign("cypher", *lines, *FIGURES), CYPHER_FIGHT)


@pytest.mark.parametrize("secret", ["set Ogre max_hp=60 hp=60", "set Ogre moves=Stamps"])
def test_a_d4_foes_figures_change_nothing_that_players_get(campaign, secret):
    assert_twins(campaign("d4", *D4), campaign("d4", *D4, secret), D4_FIGHT)


def test_a_called_difficulty_stays_with_the_gm(campaign):
    lines = (
        *(("call might 6 who=Tor", "call might 9 who=Tor"), "answer dice=3", "reroll Tor dice=12"),
        *("attempt Ila intellect", ("answer difficulty=6", "answer difficulty=12"), "answer dice=14"),
        ("check Tor speed 6 veiled=yes dice=15", "check Tor speed 9 veiled=yes dice=15"),
    )
    assert_twins(campaign("cypher", *CYPHER), campaign("cypher", *CYPHER), lines)


def gm_only(*lines):
    return [(None, line) for line in lines]


@pytest.mark.parametrize(("game", "table", "pc"), [("d4", D4, "Ann"), ("cypher", CYPHER, "Tor")], ids=["d4", "cypher"])
def test_notes_hidden_conditions_and_secret_rolls_leave_no_trace(campaign, game, table, pc):
    lines = (
        *("roll d6 dice=4", f"condition {pc} dazed rounds=3"),
        *gm_only(f"note {pc} hush", "note Ogre hush", "log hush", "roll d20 secret=yes"),
        *gm_only(f"condition {pc} dazed hidden=yes", "condition Ogre cursed hidden=yes", "clear Ogre cursed"),
        "roll d6 dice=5",
    )
    assert_twins(campaign(game, *table), campaign(game, *table), lines)


def test_what_is_undone_leaves_no_trace(campaign):
    undone = campaign("d4", *D4, "attack Ann Ogre dice=2", "damage Ann 4", "undo", "undo")
    assert all_that_players_get(undone) == all_that_players_get(campaign("d4", *D4))


def test_the_gms_cards_leave_no_trace(campaign):
    lines = ("check Tor might 9 dice=1", ("dismiss", None), "call speed 9 who=Ila", (None, "answer none"))
    assert_twins(campaign("cypher", *CYPHER), campaign("cypher", *CYPHER), lines)


def test_what_is_done_to_a_hidden_foe_leaves_no_trace(campaign):
    lines = (
        *gm_only("foe Lurker level=9 hidden=yes", "damage Lurker 20", "heal Lurker 20", "condition Lurker dazed"),
        *gm_only("clear Lurker dazed", "hide Lurker until_turn=yes", "arm Lurker Bite"),
        ("use Ila scan", "use Ila scan on=Lurker"),
    )
    assert_twins(campaign("cypher", *CYPHER), campaign("cypher", *CYPHER), lines)


def test_a_condition_given_in_a_hidden_turn_runs_out_as_if_there_were_none(campaign):
    lines = (
        "start",
        *gm_only("foe Lurker hidden=yes", "move Lurker 2", "next"),
        "condition Bo dazed rounds=1",
        *["next"] * 3,
    )
    assert_twins(campaign("d4", *D4), campaign("d4", *D4), lines)


def test_a_foe_joins_the_order_as_if_no_hidden_one_were_in_it(campaign):
    lines = (
        *("start", "move Ogre 1"),
        *gm_only("foe Lurker hidden=yes", "move Lurker 4"),
        *("foe Rat", "turn Rat"),
        *gm_only("move Lurker 3", "turn Lurker"),
        *("foe Bat", "next"),
    )
    assert_twins(campaign("d4", *D4), campaign("d4", *D4), lines)


def test_the_players_marker_leaves_a_foe_that_hides_in_its_turn(campaign):
    view = PlayerGateway(campaign("d4", *D4, "start", "next", "next", "hide Ogre")).view()
    assert [view.name_of(who) for who in (view.turn, *view.order)] == ["Ann", "Ann", "Bo"]


def test_a_hidden_foe_that_opens_the_fight_leaves_no_trace(campaign):
    lines = ("start", "answer dice=2", "answer dice=3")
    assert_twins(campaign("cypher", *CYPHER), campaign("cypher", "foe Lurker level=9 hidden=yes", *CYPHER), lines)


def test_a_hidden_foe_that_opens_a_round_leaves_no_trace(campaign):
    lines = ("start", *gm_only("foe Lurker hidden=yes", "move Lurker 1"), "next", "next", (None, "next"), "next")
    assert_twins(campaign("d4", *D4), campaign("d4", *D4), lines)


def test_a_hidden_namesake_takes_no_lines_from_a_visible_foe(campaign):
    view = PlayerGateway(campaign("d4", *D4, "hide Ogre", "foe Ogre hp=3", "attack Ann Ogre dice=3")).view()
    assert view.roll.title == "Ann attacks Ogre" and "Ogre" in view.log[-1][0]


def test_a_revealed_foe_looks_like_one_that_has_just_come(campaign):
    lines = (
        *gm_only("foe Ogre hp=3 hidden=yes count=3", 'condition "Ogre C" dazed', 'clear "Ogre C" dazed'),
        ("foe Ogre hp=3", 'reveal "Ogre C"'),
        "foe Ogre hp=3",
    )
    assert_twins(campaign("d4", *D4), campaign("d4", *D4), lines)


def test_a_hidden_foe_gives_up_its_name_to_a_visible_one(campaign):
    desk = campaign("d4", "foe Rat hp=3 hidden=yes", "foe Rat hp=5", "damage Rat 1", 'reveal "Rat A"')
    assert {one.name: one.looks for one in PlayerGateway(desk).view().combatants} == {"Rat": "hurt", "Rat 2": "unhurt"}


def shown(campaign):
    return msgspec.json.encode(PlayerGateway(campaign).view(200)).decode()


def test_a_foe_that_is_hidden_again_takes_its_lines_roll_and_cards_along(campaign):
    desk = campaign("cypher", *CYPHER, "attack Tor Ogre dice=19")
    before = PlayerGateway(desk).view(200)
    assert (before.roll.title, len(before.cards)) == ("Tor attacks Ogre", 1)
    for line in ("hide Ogre", "hide Ogre until_turn=yes"):
        desk.run(line)
        assert "Ogre" not in shown(desk) and not PlayerGateway(desk).view().cards
    desk.run("reveal Ogre")
    after = PlayerGateway(desk).view(200)
    assert (after.roll, after.cards, after.log[:-1]) == (before.roll, before.cards, before.log)


def test_hiding_a_condition_is_not_announced_and_disclosing_it_is(campaign):
    desk = campaign("d4", *D4, "condition Ann cursed hidden=yes", "disclose Ann cursed")
    before = PlayerGateway(desk).view()
    assert before.party[0].conditions == ("cursed",) and "cursed" in before.log[-1][0]
    desk.run("disclose Ann cursed hidden=yes")
    after = PlayerGateway(desk).view()
    assert (after.party[0].conditions, after.log) == ((), before.log)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("d4", "attack Ann Lurker dice=3"),
        ("cypher", "attack Tor Lurker dice=2"),
        ("cypher", "defend Tor Lurker dice=2"),
        ("cypher", "call speed against=Lurker"),
    ],
)
def test_a_hidden_foe_that_attacks_or_is_attacked_is_revealed(campaign, game, line):
    table = (*D4, "foe Lurker hidden=yes") if game == "d4" else (*CYPHER, "foe Lurker level=2 hidden=yes")
    desk = campaign(game, *table, line)
    assert "Lurker" in [one.name for one in PlayerGateway(desk).view().combatants]


def test_a_foe_hidden_until_its_turn_appears_then(campaign):
    desk = campaign("d4", *D4, "hide Ogre until_turn=yes", "start", "next")
    assert "Ogre" not in shown(desk)
    desk.run("next")
    assert PlayerGateway(desk).view().turn == public_id(desk, "Ogre")


def test_the_gm_can_show_difficulties_and_odds(campaign):
    desk = campaign("cypher", *CYPHER, "rule show_difficulty=yes", "attack Tor Ogre effort=0 dice=5")
    gateway = PlayerGateway(desk)
    assert "against 9" in gateway.view().roll.detail and "against 9" in gateway.view().log[-1][1]
    assert "60%" in gateway.prompt(request(desk, "Tor", page="attack", picks={"effort": "0"})).stakes
    desk.run("rule show_difficulty=no")
    assert "%" not in gateway.prompt(request(desk, "Tor", page="attack")).stakes


def test_the_players_report_has_a_word_for_a_foes_health(campaign_file, gmdesk):
    path = campaign_file("d4", "foe Ogre hp=10")
    for damage, looks in (
        (0, "unhurt"),
        (1, "hurt"),
        (3, "hurt"),
        (1, "badly hurt"),
        (4, "badly hurt"),
        (1, "defeated"),
    ):
        gmdesk("do", path, f"damage Ogre {damage}")
        report = json.loads(gmdesk("show", path, "--json", "--players")[1])
        assert report["combatants"] == [{"name": "Ogre", "side": "foe", "conditions": [], "looks": looks, "at": None}]


SECRETS = (
    "note Tor MARKER",
    "log MARKER",
    "condition Tor MARKER hidden=yes",
    "item Tor MARKER kind=cypher level=MARKER text=MARKER unidentified=yes",
)


def test_an_unidentified_item_is_named_nowhere(campaign):
    assert "MARKER" not in json.dumps(all_that_players_get(campaign("cypher", *CYPHER, *SECRETS)))


@pytest.mark.usefixtures("qapp")
def test_pages_for_players_have_no_secret(campaign, gmdesk, tmp_path):
    desk = campaign("cypher", *CYPHER, *SECRETS)
    (night,) = journal.nights(desk)
    assert "MARKER" not in as_text(documents.night(desk, night))
    assert "MARKER" in as_text(documents.night(desk, night, secrets=True))
    assert gmdesk("print", desk.path, "Tor", "-o", tmp_path / "Tor.pdf")[0] == 0
    printed = " ".join(page.extract_text() for page in pypdf.PdfReader(tmp_path / "Tor.pdf").pages)
    assert "Maul" in printed and "MARKER" not in printed


COMPANY = ("foe Guard level=3 health=90 damage=4 ally=yes", "arm Guard Pike damage=5")
COMPANY_FIGHT = (
    *("start", "answer dice=18", "answer dice=2", "attack Guard Ogre dice=16", "attack Guard Ogre weapon=Pike dice=2"),
    *("defend Guard Ogre dice=2", "defend Guard Ogre attack=Rock dice=19", "takeback hit", "takeback hits"),
    *("go Guard toward=Ogre", "go Ogre away=Tor", "flee Guard", "flee Guard back=yes", "set Guard side=foe", "end"),
)


@pytest.mark.parametrize(
    "secret", ["set Guard level=9 damage=7 armor=1", "arm Guard Pike damage=9 track=2", *LEVELS, FIGURES[0]]
)
def test_an_allys_figures_are_as_secret_as_a_foes(campaign, secret):
    table = (*CYPHER, "set Ogre distance=short", *COMPANY)
    assert_twins(campaign("cypher", *table), campaign("cypher", *table, secret), COMPANY_FIGHT)


def test_a_rider_stays_secret_until_it_strikes(campaign):
    rider = "arm Ogre Rock damage=2 condition=dazed rounds=2 track=1 area=yes"
    lines = ("call speed against=Ogre attack=Rock who=Tor", "answer dice=16", "defend Ila Ogre attack=Rock dice=15")
    assert_twins(campaign("cypher", *CYPHER), campaign("cypher", *CYPHER, rider), lines)


def test_where_the_hidden_stand_and_flee_leaves_no_trace(campaign):
    lines = (
        *("start", "answer dice=18", "answer dice=17"),
        *gm_only("foe Lurker level=9 hidden=yes distance=long", "foe Spy level=2 hidden=yes ally=yes", "go Spy zone=5"),
        ("go Tor zone=1", "go Tor toward=Lurker"),
        *gm_only("go Lurker away=Tor", "damage Lurker 3", "takeback", "flee Lurker", "set Spy side=foe"),
        *("foe Wolf level=2 distance=short", "foe Hound level=2 ally=yes", "end"),
    )
    assert_twins(campaign("cypher", *CYPHER), campaign("cypher", *CYPHER), lines)


def test_a_hidden_foes_picture_and_an_allys_card_leave_no_trace(campaign):
    plain, secret = campaign("cypher", *CYPHER), campaign("cypher", *CYPHER, "foe Spy level=2 ally=yes hidden=yes")
    key = images.stored(secret, b"the spy")
    secret.do(Portray(who=secret.table.roster[-1], key=key))
    assert_twins(plain, secret, ("attack Tor Ogre dice=12", *gm_only("go Spy zone=7", "condition Spy dazed")))
    assert PlayerGateway(secret).picture(key) == b""
    for line in ("call speed against=Ogre who=Spy", "hide Spy"):
        secret.run(line)
    assert "Spy" not in shown(secret) and key not in shown(secret) and not PlayerGateway(secret).view().cards


@pytest.mark.parametrize(("game", "table", "pc"), [("d4", D4, "Ann"), ("cypher", CYPHER, "Tor")])
def test_the_sheet_and_the_previews_know_of_no_hidden_condition(campaign, game, table, pc):
    lines = gm_only(f"condition {pc} cursed rolls=-1 hidden=yes", "condition Ogre hexed rolls=-2 hidden=yes")
    assert_twins(campaign(game, *table), campaign(game, *table), lines)


@pytest.mark.parametrize("faces", ["9", "9 9", "1 1 1"])
def test_faces_that_are_no_roll_do_not_uncover_a_hidden_condition(campaign, faces):
    twins = campaign("d4", *D4), campaign("d4", *D4, "condition Ann blessed rolls=1 hidden=yes")
    plain, secret = (PlayerGateway(one).send(request(one, "Ann", page="attack", faces=faces)) for one in twins)
    assert plain and plain == secret


def test_levels_leave_the_players_table_when_difficulties_are_hidden_again(campaign):
    desk = campaign("cypher", *CYPHER)
    before = players_table(desk.game, desk.table).combatants
    desk.run("rule show_difficulty=yes")
    assert players_table(desk.game, desk.table).combatants != before
    desk.run("rule show_difficulty=no")
    assert players_table(desk.game, desk.table).combatants == before


def test_nor_does_it_tell_them_whether_armor_stopped_it(campaign):
    lines = (*CYPHER, "rule preset=book", "learn Ila shatter", "damage Ogre 1")
    twins = (campaign("cypher", *lines, f"set Ogre armor={armor}") for armor in (0, 3))
    assert_twins(*twins, ["attack Ila Ogre ability=shatter effort=0 power=1 dice=2"])
