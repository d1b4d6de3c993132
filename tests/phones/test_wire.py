"""Requests, seats and secrecy, message by message."""

import itertools
import random
import threading

import pytest

from gmdesk.phones import dispatcher, terms
from gmdesk.storage.failures import FileTrouble
from rules.refusal import Refusal
from tests.phones.serving import until


def attack(served, phone, name):
    return phone.prepare(who=served.id_of(name), page="attack")


def test_a_request_sent_twice_rolls_once_even_over_a_new_connection(serve, wire):
    served = serve("d4")
    bryn = wire(served, "Bryn")
    tap = attack(served, bryn, "Bryn")
    assert bryn.act(tap) == ""
    after = served.campaign.table
    assert bryn.act(tap) == wire(served, device="Bryn").act(tap) == ""
    assert served.campaign.table is after


@pytest.mark.parametrize(("game", "names"), [("d4", ("Bryn", "Cade")), ("cypher", ("Ila", "Sable"))])
def test_two_players_who_saw_the_same_revision_both_succeed(serve, wire, game, names):
    served = serve(game)
    phones = [wire(served, name) for name in names]
    taps = [attack(served, phone, name) for phone, name in zip(phones, names, strict=True)]
    assert [phone.act(tap) for phone, tap in zip(phones, taps, strict=True)] == ["", ""]
    assert served.view().roll.serial == 2


@pytest.mark.parametrize(
    ("meanwhile", "refusal"), [(["damage Rat 9"], "fallen or gone"), (["undo", "foe Dragon"], terms.CHANGED)]
)
def test_a_blow_never_goes_to_another_foe(serve, wire, meanwhile, refusal):
    served = serve("d4", "foe Rat")
    bryn = wire(served, "Bryn")
    tap = bryn.prepare(who=served.id_of("Bryn"), page="attack", picks={"foe": str(served.id_of("Rat"))})
    served.run(*meanwhile)
    assert refusal in bryn.act(tap)
    assert served.view().roll is None


@pytest.mark.parametrize("meanwhile", [["dismiss"], ["undo", "call forceful who=Bryn"]])
def test_an_answer_never_goes_to_another_card(serve, wire, meanwhile):
    served = serve("d4", "call agile who=Bryn")
    bryn = wire(served, "Bryn")
    tap = bryn.prepare(who=served.id_of("Bryn"), card=served.view().cards[0].id)
    served.run(*meanwhile)
    assert bryn.act(tap) in ("That card is no longer waiting.", terms.CHANGED)
    assert served.view().roll is None


def test_a_late_done_does_not_end_the_next_rounds_turn(serve, wire):
    served = serve("d4", "turn Bryn")
    bryn = wire(served, "Bryn")
    tap = bryn.prepare(who=served.id_of("Bryn"), page="done")
    served.run(*["next"] * len(served.view().order))
    assert bryn.act(tap) == terms.CHANGED


def test_after_a_restart_the_seat_is_kept_and_an_old_request_is_not_done_again(serve, wire):
    served = serve("d4")
    bryn, address = wire(served, "Bryn"), served.hosting.address
    tap = attack(served, bryn, "Bryn")
    bryn.act(tap)
    served.stop()
    served.start()
    assert served.hosting.address == address
    assert wire(served, device="Bryn").act(tap) == dispatcher.RESTARTED
    assert served.seats()["Bryn"] == "connected"


def test_a_phone_acts_only_for_its_own_character_and_for_allies(serve, wire):
    served = serve("d4", "foe Hound ally=yes")
    bryn, cade, nobody = wire(served, "Bryn"), wire(served, "Cade"), wire(served)
    for name in ("Bryn", "Mill"):
        tap = attack(served, bryn, name)
        assert cade.act({**tap, "id": name}) == nobody.act(tap) == dispatcher.NOT_YOURS
    assert nobody.act(attack(served, bryn, "Hound")) == dispatcher.NOT_YOURS
    nobody.send(type="sit", who=served.id_of("Bryn"))
    assert nobody.hear("notice")["text"] == dispatcher.TAKEN
    nobody.send(type="sit", who=served.id_of("Mill"))
    assert nobody.hear("notice")["text"] == dispatcher.NOT_YOURS
    assert served.view().roll is None
    assert cade.act(attack(served, cade, "Hound")) == ""


def test_a_seat_does_not_pass_to_the_character_who_gets_its_id(serve, wire):
    served = serve("d4", "pc Eve")
    wire(served, "Eve")
    served.run("undo", "pc Finn")
    assert served.seats()["Finn"] == "free"


def test_locked_phones_do_nothing(serve, wire):
    served = serve("d4")
    bryn = wire(served, "Bryn")
    tap = attack(served, bryn, "Bryn")
    served.call(served.hosting.dispatcher.lock, True)
    assert bryn.act(tap) == dispatcher.LOCKED


def test_a_save_that_fails_is_told_to_the_player_without_its_cause(serve, wire, monkeypatch):
    def full_disk(request):
        raise FileTrouble("The disk that holds /secret/plot.gmdesk is full.")

    served = serve("d4")
    bryn = wire(served, "Bryn")
    monkeypatch.setattr(served.gateway, "send", full_disk)
    assert bryn.act(attack(served, bryn, "Bryn")) == dispatcher.FAILED
    assert served.seats()["Bryn"] == "connected"
    assert len(served.take_errors()) == 1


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
        who, heard = served.id_of(name), []
        phone = wire(served, name)

        def step(*lines):
            for line in itertools.chain(*chance.sample(secrets, 3)):
                served.run(line.format(pc=name, foe=foe))
                phone.ask(who=who, page="attack")
            served.campaign.random.seed(seed)
            for line in lines:
                served.run(line)
                phone.ask(who=who, page="attack")

        step(f"foe Rat {foe}", f"damage {name} 1", "undo", "redo")
        step('page Letter text="Come soon. %%A trap.%%" shown=yes')
        step()
        heard.append(phone.act(phone.prepare(who=who, page="attack")))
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
    before = bryn.ask(who=served.id_of("Bryn"), page="attack")
    bryn.heard.clear()
    served.run("next")
    assert served.campaign.table.active.hidden
    assert bryn.ask(who=served.id_of("Bryn"), page="attack") == before
    assert len(bryn.heard) == 1


def test_an_address_that_cannot_be_used_is_refused_in_words(serve):
    served, other = serve("d4"), serve("d4")
    with pytest.raises(Refusal, match=f"port {other.port}"):
        served.call(served.hosting.start, "127.0.0.1", other.port)
