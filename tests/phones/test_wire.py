"""Requests, seats and secrecy, message by message."""

import itertools
import json
import random
import threading

import pytest

from gmdesk.phones import dispatcher
from gmdesk.storage.failures import FileTrouble
from rules.refusal import Refusal
from rules.views.seat.occupied import FAILED
from rules.views.seat.presses import CHANGED
from tests.phones.serving import until


def test_a_press_sent_twice_rolls_once_even_over_a_new_connection(serve, wire):
    served = serve("d4")
    bryn = wire(served, "Bryn")
    tap = bryn.prepare()
    assert bryn.act(tap) == ""
    after = served.campaign.table
    assert bryn.act(tap) == wire(served, device="Bryn").press(**tap)["refusal"] == ""
    assert served.campaign.table is after and served.view().roll.serial == 1


@pytest.mark.parametrize(("game", "names"), [("d4", ("Bryn", "Cade")), ("cypher", ("Ila", "Sable"))])
def test_two_players_who_saw_the_same_table_both_succeed(serve, wire, game, names):
    served = serve(game)
    phones = [wire(served, name) for name in names]
    taps = [phone.prepare() for phone in phones]
    assert [phone.act(tap) for phone, tap in zip(phones, taps, strict=True)] == ["", ""]
    assert served.view().roll.serial == 2


@pytest.mark.parametrize("meanwhile", [["damage Rat 9"], ["undo", "foe Dragon"]])
def test_a_blow_never_goes_to_another_foe(serve, wire, meanwhile):
    served = serve("d4", "foe Rat")
    bryn = wire(served, "Bryn")
    bryn.press(type="tap", who=served.id_of("Rat"))
    tap = bryn.prepare("Attack Rat")
    served.run(*meanwhile)
    assert bryn.act(tap) == CHANGED
    assert served.view().roll is None


@pytest.mark.parametrize("meanwhile", [["dismiss"], ["undo", "call forceful who=Bryn"]])
def test_an_answer_never_goes_to_another_card(serve, wire, meanwhile):
    served = serve("d4", "call agile who=Bryn")
    bryn = wire(served, "Bryn")
    tap = bryn.prepare("Roll Agile")
    served.run(*meanwhile)
    assert bryn.act(tap) == CHANGED
    assert served.view().roll is None


def test_a_late_done_does_not_end_the_next_rounds_turn(serve, wire):
    served = serve("d4", "turn Bryn")
    bryn = wire(served, "Bryn")
    tap = bryn.prepare("End my turn")
    served.run(*["next"] * len(served.view().order))
    assert bryn.act(tap) == CHANGED


def test_a_restart_keeps_the_seat_and_the_lock_and_an_old_press_is_not_done_again(serve, wire):
    served = serve("d4")
    bryn, address = wire(served, "Bryn"), served.hosting.address
    tap = bryn.prepare()
    bryn.act(tap)
    served.call(served.hosting.dispatcher.lock, True)
    served.stop()
    served.start()
    assert served.hosting.address == address
    again = wire(served, device="Bryn")
    assert again.act(tap) == dispatcher.RESTARTED and again.latest["seat"]["locked"]
    assert served.seats()["Bryn"] == "connected"


def test_a_phone_acts_only_for_its_own_character_and_for_allies(serve, wire):
    served = serve("d4", "foe Hound ally=yes", "call agile who=Bryn")
    bryn, cade, nobody = wire(served, "Bryn"), wire(served, "Cade"), wire(served)
    cade.press(type="tap", who=served.id_of("Bryn"))
    screen = cade.press(type="card", card=served.view().cards[0].id)
    assert (screen["actor"], screen["cards"]) == (served.id_of("Cade"), [])
    tap = bryn.prepare("Roll Agile")
    assert cade.act(tap) == CHANGED
    nobody.send(type="press", id=1, starts=tap.pop("starts"), press=tap)
    nobody.send(type="write", notes="Mine")
    nobody.send(type="sit", who=served.id_of("Mill"))
    nobody.notice("not at the table")
    assert served.view().roll is None and {"screen", "own"}.isdisjoint(nobody.latest)
    cade.press(type="tap", who=served.id_of("Hound"))
    assert cade.act(cade.prepare("Hound: Attack")) == ""


@pytest.mark.parametrize("is_off", [False, True])
def test_a_seat_does_not_pass_to_the_character_who_gets_its_id(serve, wire, is_off):
    served = serve("d4", "pc Eve")
    wire(served, "Eve")
    if is_off:
        served.call(served.hosting.stop)
    served.run("undo", "pc Finn")
    served.stop()
    served.start()
    assert served.seats()["Finn"] == "free"
    assert wire(served, device="Eve").notice("Eve is no longer at the table")["who"] is None


def test_a_seat_follows_a_rename_and_comes_back_with_an_undone_removal(serve, wire):
    served = serve("d4", "pc Eve")
    eve = wire(served, "Eve")
    served.run("set Eve name=Eva", "remove Eva")
    eve.notice("Eva is no longer at the table")
    served.run("undo")
    assert eve.hear("seat")["who"] == served.id_of("Eva")
    served.call(served.hosting.dispatcher.free, served.id_of("Eva"))
    eve.notice("freed")


def test_a_phone_that_lost_its_storage_asks_for_its_seat(serve, wire):
    served = serve("d4")
    old, new, other, who = wire(served, "Bryn"), wire(served, device="new"), wire(served), served.id_of("Bryn")
    new.send(type="sit", who=who)
    assert new.notice("You have asked")["who"] is None
    served.call(served.hosting.dispatcher.refuse, who)
    assert new.notice("has left")["who"] is None
    for phone, told in ((new, "You have asked"), (other, "already asking")):
        phone.send(type="sit", who=who)
        phone.notice(told)
    served.call(served.hosting.dispatcher.accept, who)
    assert new.hear("seat")["who"] == who and old.notice("to another phone")["who"] is None


def test_locked_phones_do_nothing(serve, wire):
    served = serve("d4")
    bryn = wire(served, "Bryn")
    tap, before = bryn.prepare(), served.campaign.table
    served.call(served.hosting.dispatcher.lock, True)
    bryn.send(type="write", notes="Mine")
    bryn.send(type="leave")
    assert bryn.press(**tap)["buttons"] == [] and served.campaign.table is before
    assert served.seats()["Bryn"] == "connected"


def test_a_save_that_fails_is_told_to_the_player_without_its_cause(serve, wire, monkeypatch):
    def full_disk(*arguments):
        raise FileTrouble("The disk that holds /secret/plot.gmdesk is full.")

    served = serve("d4")
    bryn = wire(served, "Bryn")
    monkeypatch.setattr(served.campaign, "do", full_disk)
    assert bryn.act(bryn.prepare()) == FAILED
    assert served.seats()["Bryn"] == "connected"
    assert len(served.take_errors()) == 1


def test_notes_and_a_page_for_one_character_reach_that_phone_alone(serve, wire):
    served = serve("d4", "set Bryn notes=Heir", "page Dream text=Drowning shown=yes to=Bryn")
    bryn, cade = wire(served, "Bryn"), wire(served, "Cade")
    bryn.send(type="write", notes="Suspect Cade")
    assert bryn.hear("written")["refusal"] == ""
    cade.send(type="read", page="Dream")
    cade.catch_up()
    for word in ("Heir", "Suspect", "Dream"):
        assert word in str(bryn.heard) and word not in str(cade.heard)
    assert "Drowning" not in str(bryn.heard)
    pages = [served.fetch(f"/{served.token}/handout?name=Dream&device={one.device}")[1] for one in (bryn, cade)]
    assert b"Drowning" in pages[0] and json.loads(pages[1]) == []


def test_a_ping_is_answered_while_the_gm_is_busy(serve, wire):
    served = serve("d4")
    bryn, finished = wire(served, "Bryn"), threading.Event()
    served.post(finished.wait)
    try:
        bryn.send_text("ping")
        assert bryn.next_text() == "pong"
    finally:
        finished.set()


def test_a_phone_that_reads_nothing_holds_up_nobody(serve, wire):
    served = serve("d4")
    wire(served, "Bryn")
    cade = wire(served, "Cade")
    for number in range(30):
        served.call(served.gateway.hand_out, f"{number} {'x' * 500_000}")
        assert cade.hear("view")["view"]["showing"]["text"].startswith(f"{number} ")


def test_a_silent_phone_is_shown_as_lost(serve, wire, monkeypatch):
    served = serve("d4")
    bryn = wire(served, "Bryn")
    monkeypatch.setattr("gmdesk.phones.limits.SILENT_SECONDS", 0.05)
    bryn.send_text("ping")
    until(lambda: served.seats()["Bryn"] == "not connected")


SECRETS = [
    ["foe Lurker {foe} hidden=yes"],
    ["roll d20 secret=yes"],
    ['log "The miller lies."', "undo", "redo"],
    ['note {pc} "Is a spy."'],
    ["condition {pc} Watched hidden=yes"],
    ['page Plot text="The miller did it."'],
    ["progress Doom of=4 hidden=yes"],
    ["foe Shade {foe} hidden=yes", "undo"],
]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("game", "name", "foe"), [("d4", "Bryn", "hp=3"), ("cypher", "Tor", "level=2")])
def test_twins_with_and_without_secrets_are_sent_the_same_bytes(serve, wire, monkeypatch, game, name, foe, seed):
    monkeypatch.setattr("gmdesk.phones.limits.MESSAGES_AT_ONCE", 1000)

    def evening(secrets):
        served, chance = serve(game), random.Random(seed)
        heard = []
        phone = wire(served, name)

        def step(*lines):
            for line in itertools.chain(*chance.sample(secrets, 3)):
                served.run(line.format(pc=name, foe=foe))
                phone.catch_up()
            served.campaign.random.seed(seed)
            for line in lines:
                served.run(line)
                phone.catch_up()

        step(f"foe Rat {foe}", f"damage {name} 1", "undo", "redo")
        step('page Letter text="Come soon. %%A trap.%%" shown=yes')
        step()
        heard.append(phone.act(phone.prepare()))
        step('log "A bell rings." public=yes')
        served.stop()
        served.start()
        heard += phone.heard
        phone = wire(served, device=name)
        step("remove Rat")
        return heard + phone.heard

    # The plain twin does nothing where the other does a secret thing, and asks its questions all the same.
    blanks = [[""] * len(lines) for lines in SECRETS]
    assert evening(SECRETS) == evening(blanks)


def test_a_hidden_foes_turn_sends_nothing(serve, wire):
    served = serve("d4", "foe Lurker hidden=yes", 'turn "Goblin 3"')
    bryn = wire(served, "Bryn")
    before = bryn.catch_up()
    bryn.heard.clear()
    served.run("next")
    assert served.campaign.table.active.hidden
    assert bryn.catch_up() == before
    assert len(bryn.heard) == 1


def test_an_address_that_cannot_be_used_is_refused_in_words(serve):
    served, other = serve("d4"), serve("d4")
    with pytest.raises(Refusal, match=f"port {other.port}"):
        served.call(served.hosting.start, "127.0.0.1", other.port)
