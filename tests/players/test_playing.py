"""What players can do on the shared screen beyond a plain roll."""

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest

from gmdesk.players import stay_awake
from gmdesk.window.player_display import PlayerDisplay
from rules.views.players import Invitation
from tests.driving import (
    LEFT,
    PLAIN,
    button,
    click,
    click_link,
    double_click,
    fill,
    named,
    pick,
    popover,
    press,
    settle,
)
from tests.players.test_screen import opened, own_dice, tap, touch, words

CYPHER = (
    *("pc Tor type=warrior weapons=Maul:heavy abilities=bash", "pc Ila type=adept"),
    *("foe Ogre level=4 health=40", "foe Wolf level=2 distance=short"),
    *("start", "answer dice=18", "answer dice=17"),
)
D4 = ("pc Ann", "pc Bo", "foe Ogre hp=9", "foe Rat hp=1", "start")


def keys(screen):
    return [pad.key.text for pad in screen.board.pads if pad.isVisible() and pad.key.press]


def number_pad(main, *names):
    for name in names:
        QTest.keyClick(main.windowHandle(), Qt.Key[f"Key_{name}"], Qt.KeyboardModifier.KeypadModifier)


def drag(screen, name, zone):
    strip = screen.zones
    start = next(box for one, box in strip.tiles() if one.name == name).center() * strip.scale
    end = strip.boxes[zone].center() * strip.scale
    QTest.mousePress(strip, LEFT, PLAIN, start.toPoint())
    QTest.mouseMove(strip, end.toPoint())
    QTest.mouseRelease(strip, LEFT, PLAIN, end.toPoint())


def swapped(main):
    press("F8")
    settle()
    return main.findChild(PlayerDisplay).swapped


def test_a_cypher_attack_keeps_its_rare_keys_one_tap_away(window):
    screen = opened(window("cypher", *CYPHER))
    assert keys(screen) == [
        *("Tor ›", "Something else…", "My sheet", "Foe: Ogre ›", "Maul · 6", "Bare hands · 2"),
        *("0", "1 free", "2", "3", "More…", "Attack Ogre", "My own dice", "End my turn"),
    ]
    tap(screen, "More", "Bash", "Less")
    assert "Bash" in keys(screen) and not any(key.startswith("Help") for key in keys(screen))


def test_the_number_pad_rolls_and_then_ends_the_turn(window):
    main = window("d4", *D4)
    screen = opened(main)
    number_pad(main, "4", "Enter")
    assert screen.stage.dice.isVisible() and "Ann hits Ogre for 2" in screen.stage.accessibleDescription()
    number_pad(main, "Enter")
    assert (main.desk.table.active.name, named(main.desk.table, "Ogre").health) == ("Bo", 7)
    main.desk.campaign.run("end")
    assert screen.stage.dice.isHidden()


def test_only_whoever_is_up_has_done_and_a_double_click_ends_one_turn(window):
    main = window("d4", *D4)
    screen = opened(main)
    touch(screen.party, "Bo")
    assert "End my turn" not in keys(screen)
    touch(screen.party, "Ann")
    double_click(next(pad for pad in screen.board.pads if pad.key.text == "End my turn"))
    assert main.desk.table.active.name == "Bo"


def test_a_drag_moves_one_zone_and_never_a_foe(window):
    main = window("cypher", *CYPHER)
    screen = opened(main)
    drag(screen, "Tor", 2)
    assert "no further" in words(screen)
    drag(screen, "Ogre", 1)
    drag(screen, "Tor", 1)
    assert [named(main.desk.table, name).zone for name in ("Tor", "Ogre")] == [1, 0]
    press("F7")
    drag(screen, "Tor", 0)
    assert named(main.desk.table, "Tor").zone == 1


def test_a_foe_out_of_reach_is_told_and_one_that_fled_leaves_the_zones(window):
    main = window("cypher", *CYPHER, "condition Wolf dazed")
    screen = opened(main)
    touch(screen.zones, "Wolf")
    assert "reaches only immediate" in words(screen) and "dazed +3" in words(screen)
    tap(screen, "Move closer")
    assert named(main.desk.table, "Tor").zone == 1
    main.desk.campaign.run("flee Wolf")
    assert "Wolf" not in screen.zones.accessibleDescription() and "Wolf · fled" in screen.order.accessibleDescription()


def test_a_foe_that_falls_while_it_is_the_target_is_not_replaced(window):
    main = window("d4", *D4)
    screen = opened(main)
    touch(screen.order, "Ogre")
    main.desk.campaign.run("damage Ogre 9")
    number_pad(main, "4", "Enter")
    assert main.desk.table.active.name == "Ann"
    assert named(main.desk.table, "Rat").health == 1 and "such as Rat" in words(screen)
    tap(screen, "Rat", "Attack Rat")
    assert screen.view.roll.title == "Ann attacks Rat"


def test_nothing_is_offered_against_a_foe_until_one_is_in_sight(window):
    main = window("cypher", "pc Tor type=warrior", "foe Ogre level=4 hidden=yes")
    screen = opened(main)
    assert {"Attack", "Defend"}.isdisjoint(keys(screen)) and "Check" in keys(screen)
    main.desk.campaign.run("reveal Ogre")
    assert {"Attack", "Defend"} <= set(keys(screen))


def test_a_recovery_tells_its_die_and_the_sheet_its_length(window):
    screen = opened(window("cypher", "pc Tor type=warrior", "damage Tor 9", "recover Tor dice=1"))
    tap(screen, "Recover")
    assert screen.controls.screen.stakes == "1d6"
    tap(screen, "My sheet")
    assert "The next takes ten minutes." in screen.sheet.accessibleDescription()


def test_a_player_rolls_for_an_ally(window):
    main = window("cypher", "foe Guard level=3 ally=yes", *CYPHER, "turn Guard")
    screen = opened(main)
    assert "Guard · now · unhurt · ally" in screen.order.accessibleDescription() and "End my turn" not in keys(screen)
    own_dice(screen, 15)
    press("N")
    tap(screen, "Guard")
    own_dice(screen, 2)
    assert [named(main.desk.table, name).health for name in ("Ogre", "Guard")] == [37, 5]
    main.desk.campaign.run("end")
    assert screen.controls.actor.name == "Tor"


def test_a_wasted_potion_is_asked_about(window):
    main = window("d4", *D4, "set Ann potions=1")
    screen = opened(main)
    tap(screen, "Something else", "Item", "Drink")
    number_pad(main, "Enter")
    assert named(main.desk.table, "Ann").potions == 1
    own_dice(screen, 3)
    tap(screen, "Drink a potion anyway")
    assert named(main.desk.table, "Ann").potions == 0 and screen.view.roll.dice[0].face == 3


def test_real_dice_follow_every_modifier(window):
    main = window("d4", *D4, "help Bo Ann", "condition Ann blessed rolls=1 hidden=yes")
    screen = opened(main)
    own_dice(screen, 1, 2)
    assert "it takes 3 dice" in words(screen) and "blessed" not in words(screen)
    own_dice(screen, 1, 2, 4)
    tap(screen, "Attack Ogre with 1 2 4")
    assert named(main.desk.table, "Ogre").health == 7


def test_refused_dice_stay_on_the_button_until_others_are_typed(window):
    main = window("cypher", *CYPHER)
    screen, before = opened(main), main.desk.table
    number_pad(main, "2", "5", "Enter")
    assert "Attack Ogre with 25" in keys(screen)
    number_pad(main, "Enter")
    assert main.desk.table is before
    number_pad(main, "1", "5", "Enter")
    assert [die.face for die in main.desk.table.last_roll.dice] == [15]


def test_my_sheet_turns_its_pages(window):
    tomes = [f'item Ann Tome{number} text="{"Long words. " * 9}"' for number in range(14)]
    screen = opened(window("d4", *D4, *tomes, "set Ann money=1200"))
    screen.resize(1280, 720)
    tap(screen, "My sheet", "Next page")
    assert screen.sheet.isVisible() and "Money · 1,200" in screen.sheet.accessibleDescription()
    tap(screen, "Back")
    assert screen.sheet.isHidden() and "Attack Ogre" in keys(screen)


def test_players_roll_beside_a_handout_or_the_code_for_phones(window):
    main = window("d4", *D4)
    screen = opened(main)
    main.player_gateway.hand_out("Turn back")
    own_dice(screen, 4)
    assert screen.handout.isVisible() and screen.stage.dice.isVisible()
    main.player_gateway.invitation = Invitation(b"", "Join here")
    assert screen.handout.accessibleDescription() == "Join here"


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 768)])
def test_no_tag_is_cut(window, size):
    labels = ("poisoned by the marsh adder", "prone", "frightened", "blessed by the old road")
    marks = [f'condition {who} "{label}"' for who in ("Tor", "Ogre") for label in labels]
    screen = opened(window("cypher", *marks, sample=True))
    screen.resize(*size)
    settle()
    tor, tile = screen.party.tiles()[0]
    badges = screen.party.badges[tor.id]
    assert [tag.text for tag, _ in badges.placed][-4:] == list(labels) and badges.size >= 15
    assert all(QRectF(0, 0, tile.width(), tile.height() - 82).contains(box) for _, box in badges.placed)
    assert all(screen.order.room.contains(box) for _, box in screen.order.tiles())


def test_on_a_foes_turn_nobody_defends_until_chosen(window):
    main = window("cypher", *CYPHER, "turn Ogre")
    screen, before = opened(main), main.desk.table
    number_pad(main, "2", "Enter")
    assert main.desk.table is before and keys(screen) == ["Tor", "Ila"]


@pytest.mark.parametrize("called", [False, True])
def test_after_the_swap_the_one_whom_the_gm_chose_defends(window, called):
    main = window("cypher", *CYPHER, "turn Ogre")
    if called:
        main.desk.campaign.run("call speed against=Ogre who=Ila")
    else:
        main.desk.point_at(named(main.desk.table, "Ila").id)
    screen = swapped(main)
    own_dice(screen, 15)
    assert screen.view.roll.title == "Ila defends against Ogre"


def test_the_gms_corner_takes_a_hold_and_is_gone_while_locked(window, qtbot):
    main = window("d4", *D4)
    screen = swapped(main)
    QTest.mouseClick(screen.corner, LEFT)
    screen.corner.filling.setDuration(20)
    qtbot.wait(60)
    assert not main.isVisible()
    main.commands["lock"].trigger()
    assert screen.corner.isHidden()
    main.commands["lock"].trigger()
    QTest.mousePress(screen.corner, LEFT)
    qtbot.waitUntil(main.isVisible)


def test_the_display_is_kept_awake_while_the_screen_is_open(window, monkeypatch):
    held = []

    def begin():
        held.append("awake")
        return held.pop

    monkeypatch.setattr(stay_awake, "begin", begin)
    main = window("d4", *D4)
    opened(main)
    press("N")
    assert held == ["awake"]
    press("F5")
    assert held == []


def test_an_open_sheet_follows_the_table(window):
    main = window("d4", *D4)
    screen = opened(main)
    tap(screen, "My sheet")
    main.desk.campaign.run("set Ann money=7")
    assert "Money · 7" in screen.sheet.accessibleDescription()


def test_a_second_enter_does_not_end_the_turn_until_the_keys_are_bright_again(window, monkeypatch, qtbot):
    main = window("d4", *D4)
    screen, now = opened(main), [0.0]
    monkeypatch.setattr("rules.views.seat.HOLD_SECONDS", 0.01)
    monkeypatch.setattr(screen.controls.seat, "_clock", lambda: now[0])
    number_pad(main, "4", "Enter", "Enter")
    assert main.desk.table.active.name == "Ann" and any(pad.key.off for pad in screen.board.pads)
    now[0] = 1
    qtbot.waitUntil(lambda: not any(pad.key.off for pad in screen.board.pads))
    number_pad(main, "Enter")
    assert main.desk.table.active.name == "Bo"


def test_a_reroll_takes_a_real_die_and_an_undo_is_told(window):
    main = window("cypher", *CYPHER, "xp 1", "attack Tor Ogre dice=2")
    screen = opened(main)
    tap(screen, "With my own die", "16")
    assert named(main.desk.table, "Ogre").health == 34 and "last roll 16" in screen.party.accessibleDescription()
    press("Ctrl+Z")
    assert screen.stage.accessibleDescription().startswith("The GM undid") and screen.stage.dice.isHidden()


def test_in_a_fight_the_order_stays_beside_what_is_shown(window):
    main = window("d4", *D4, "page Letter text=Come. shown=yes")
    screen = opened(main)
    assert screen.pages.isVisible() and screen.order.isVisible() and "Ogre" in screen.order.accessibleDescription()
    main.player_gateway.hand_out("Turn back")
    assert screen.handout.isVisible() and screen.order.isVisible()


@pytest.mark.parametrize("key", ["My sheet", "Pages"])
@pytest.mark.parametrize("line", ["call agile", "page Sign text=Stop. shown=yes"])
def test_what_was_left_open_covers_no_new_card_or_page(window, key, line):
    main = window("d4", "pc Ann", "page Letter text=Come. shown=yes")
    screen = opened(main)
    tap(screen, key)
    main.desk.campaign.run(line)
    assert screen.sheet.isHidden() and "Put it away" not in keys(screen)
    assert "Roll Agile" in keys(screen) or screen.pages.page.name == "Sign"


def test_the_roll_on_the_stage_takes_no_further_row_on_its_tile(window):
    main = window("d4", "pc Ann", "pc Bo", "pc Cy", "pc Di", "foe Ogre hp=9", "start", "damage Ann 3")
    screen = opened(main)
    before = screen.party.geometry()
    main.desk.campaign.run("attack Ann Ogre dice=1")
    tags = [tag.text for tag, _ in screen.party.badges[screen.view.party[0].id].placed]
    assert (tags, screen.party.geometry()) == (["card waiting", "falling"], before)


def test_picks_outlast_a_swap_there_and_back_within_the_turn(window):
    main = window("d4", *D4)
    screen = swapped(main)
    touch(screen.order, "Rat")
    screen.close()
    settle()
    screen = swapped(main)
    assert "Attack Rat" in keys(screen)
    screen.close()


def test_the_screen_can_be_blanked_while_a_form_is_open(window):
    main = window("d4", *D4)
    screen = opened(main)
    press("F")
    assert popover(main)
    press("F6")
    assert screen.view.showing.blank


def test_cards_too_many_to_read_go_by_name_and_the_open_one_is_spelled_out(window):
    names = [f"Walker {letter}" for letter in "ABCDEFGH"]
    screen = opened(window("d4", *(f'pc "{name}"' for name in names), "call agile"))
    assert keys(screen)[:8] == names
    tap(screen, "Walker C")
    assert "Walker C must roll Agile." in [pad.key.text for pad in screen.board.pads if pad.isVisible()]


def test_the_roll_at_0_health_says_what_its_chance_is_of(window):
    screen = opened(window("d4", "pc Ann", "damage Ann 9"))
    assert "Roll Forceful to stay awake" in keys(screen)
    assert any(pad.key.text.startswith("With a 4 you fight on.") for pad in screen.board.pads)


def test_the_attack_that_the_gm_picked_reaches_a_player_who_is_asked_to_roll(window):
    main = window("cypher", *CYPHER, "arm Ogre Howl damage=3 defense=intellect into=intellect", "turn Ogre")
    pick(main.tray.form, "attack", "Howl")
    assert main.tray.advice.isHidden()
    screen = opened(main)
    click(button(main.tray, "Ask Tor to roll"))
    assert main.tray.advice.isHidden() and "Howl" not in words(screen)
    before = named(main.desk.table, "Tor")
    own_dice(screen, 2)
    after = named(main.desk.table, "Tor")
    assert [before.points(pool) - after.points(pool) for pool in ("might", "intellect")] == [0, 3]


def test_a_real_die_stays_while_its_player_picks_another_target(window):
    main = window("d4", *D4)
    screen = opened(main)
    number_pad(main, "4")
    touch(screen.order, "Rat")
    tap(screen, "Attack Rat with 4")
    assert named(main.desk.table, "Rat").state == "defeated"


def test_the_gm_can_give_the_effect_that_a_player_left_open(window):
    main = window("cypher", *CYPHER, "attack Tor Ogre dice=19")
    tap(opened(main), "Other")
    click_link(main.log, "effect")
    fill(popover(main).form, "text", "disarmed")
    assert button(popover(main), "Other").isChecked()
    press("Return")
    assert [one.label for one in named(main.desk.table, "Ogre").conditions] == ["disarmed"]
    assert not main.commands["effect"].isEnabled()


def test_a_typed_die_outlasts_a_list_of_choices_and_serves_a_reroll(window):
    main = window("cypher", *CYPHER, "xp 1", "foe Rat level=1 count=8", "turn Ogre", "defend Tor Ogre dice=2")
    screen = opened(main)
    touch(screen.party, "Tor")
    number_pad(main, "1", "6")
    tap(screen, "Foe: Ogre", "Back", "Reroll Tor’s defense against Ogre, 1 XP with 16")
    assert [die.face for die in main.desk.table.last_roll.dice if die.kept] == [16]


def test_asking_a_player_to_roll_carries_the_gms_options(window):
    main = window("cypher", *CYPHER, "arm Ogre Club damage=3", "turn Ogre", "defend Tor Ogre dice=18")
    opened(main)
    pick(main.tray.form, "attack", "Club")
    assert "already defended" in main.tray.advice.text.text() and button(main.tray, "Ask Tor to roll")
    click(main.tray.options)
    pick(main.tray.form, "help", "Someone")
    assert "It will not have the help that you picked." in main.tray.advice.text.text()
    pick(main.tray.form, "help", "No help")
    pick(main.tray.form, "into", "Intellect")
    fill(main.tray.form, "assets", "1")
    fill(main.tray.form, "bonus", "2")
    odds, before = main.tray.chance.text(), named(main.desk.table, "Tor").points("intellect")
    click(button(main.tray, "Ask Tor to roll"))
    assert button(main.cards, f"Roll · {odds}")
    main.desk.campaign.run("answer dice=2")
    assert named(main.desk.table, "Tor").points("intellect") == before - 3


def test_a_bonus_against_the_plain_attack_can_be_passed_to_the_player(window):
    main = window("cypher", *CYPHER, "turn Ogre")
    opened(main)
    click(main.tray.options)
    assert "only if you ask" not in main.tray.advice.text.text()
    fill(main.tray.form, "bonus", "2")
    click(button(main.tray, "Ask"))
    assert main.desk.table.cards[0].bonus == 2
