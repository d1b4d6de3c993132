"""Who is let in, and how much they may ask."""

import json
import socket

import aiohttp
import pytest
from msgspec.structs import replace

from gmdesk.importing.notebook import gallery_files
from gmdesk.phones import addresses, limits, pairing
from gmdesk.phones.addresses import Interface
from gmdesk.storage.savefile import picture_key
from tests import images
from tests.phones.serving import LOOPBACK, PATIENCE, until

HELLO = json.dumps({"type": "hello", "device": "plain".ljust(16, "-")})


def test_a_wrong_token_gets_nothing(serve):
    served = serve("d4")
    assert served.fetch(f"/{served.token}/ready")[0] == 200
    for token in (served.token[:-1], "%C3%A9"):
        for rest in ("", "/ready", "/socket", "/pictures/x", "/handout?name=x", "/lines/x"):
            assert served.fetch(f"/{token}{rest}")[0] == 403


@pytest.mark.parametrize("header", [{"Host": "other.test"}, {"Origin": "http://other.test"}, {"Origin": "null"}])
def test_a_foreign_host_or_origin_is_refused(serve, wire, header):
    served = serve("d4")
    assert served.fetch(f"/{served.token}", **header)[0] == 403
    assert served.fetch(f"/{served.token}/lines/x", "PUT", HELLO, **header)[0] == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        wire(served, headers=header)


def test_the_short_code_is_limited_in_tries_until_there_is_a_new_one(serve, monkeypatch):
    def enter(code=None):
        return served.fetch(f"/code/{code or served.hosting.code.replace(' ', '')}", "POST")

    served = serve("d4")
    assert enter()[1].decode() == served.token
    assert [enter("wrong")[0] for _ in range(6)] == [403] * 5 + [429]
    assert enter()[0] == 429
    monkeypatch.setattr(limits, "WRONG_CODES_A_MINUTE", 1000)
    served.call(served.hosting.make_new_code)
    assert [enter("wrong")[0] for _ in range(21)] == [403] * 20 + [429]
    assert b"new code" in enter()[1]


def test_a_new_code_puts_everybody_out(serve, wire):
    served = serve("d4")
    bryn, token = wire(served, "Bryn"), served.token
    served.call(served.hosting.make_new_code)
    assert bryn.hear("view") is None
    assert served.fetch(f"/{token}/ready")[0] == 403
    assert served.seats()["Bryn"] == "free"


def test_a_message_that_was_on_its_way_does_not_outlive_a_new_code(serve, wire):
    served = serve("d4")
    late, bryn = wire(served, device="late"), served.id_of("Bryn")
    waiting = served.hold_jobs()
    late.send(type="hello", device="late".ljust(16, "-"))
    late.send(type="sit", who=bryn)
    until(lambda: len(waiting) == 2)
    served.call(served.hosting.make_new_code)
    for job in waiting[:2]:
        served.call(job)
    assert served.seats()["Bryn"] == "free"


def test_only_the_pages_files_and_the_pictures_on_show_are_served(serve):
    served = serve("d4")
    status, _, headers = served.fetch("/page/main.js")
    assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
    for path in ("/page/..%2Fstyle.qss", "/page/../samples/d4.toml", "/page/"):
        assert served.fetch(path)[0] == 404
    served.call(gallery_files.show, served.campaign, "door.png", images.png())
    path = f"/{served.token}/pictures/{picture_key(images.png())}"
    assert served.fetch(path)[:2] == (200, images.png())
    served.call(setattr, served.gateway, "showing", replace(served.gateway.showing, blank=True))
    assert served.fetch(path)[0] == 404


@pytest.mark.parametrize(
    ("texts", "code"),
    [
        ([json.dumps({"type": "leave", "padding": "x" * limits.MESSAGE_BYTES})], 1009),
        ([json.dumps({"type": "line", "text": "reveal Lurker"})], 1003),
        (["[" * 4000], 1003),
        (["ping"] * 3, 1008),
    ],
)
def test_a_message_past_the_limits_closes_the_connection(serve, wire, monkeypatch, texts, code):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 3)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    phone = wire(serve("d4"))
    for text in texts:
        phone.send_text(text)
    assert phone.hear("screen") is None
    assert phone.close_code == code


@pytest.mark.parametrize(
    ("bodies", "status"),
    [(["x" * (limits.MESSAGE_BYTES + 1)], 413), (['{"type": "line"}'], 400), ([b"\xff"], 400), ([HELLO] * 3, 429)],
)
def test_plain_requests_have_the_same_limits_on_messages(serve, monkeypatch, bodies, status):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 3)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    served = serve("d4")
    line = f"/{served.token}/lines/x"
    assert served.fetch(line, "POST", HELLO)[0] == 410
    assert served.fetch(line, "PUT", HELLO)[0] == 204
    assert [served.fetch(line, "POST", body)[0] for body in bodies][-1] == status


def test_a_plain_line_counts_as_a_phone_and_ends_with_silence_or_a_new_code(serve, monkeypatch):
    monkeypatch.setattr(limits, "PHONES", 1)
    monkeypatch.setattr(limits, "SILENT_SECONDS", 60)
    served = serve("d4")
    line = f"/{served.token}/lines/x"
    served.fetch(line, "PUT", HELLO)
    assert served.fetch(f"{line}2", "PUT", HELLO)[0] == 503
    served.call(served.hosting.make_new_code)
    assert served.fetch(line)[0] == served.fetch(line, "PUT", HELLO)[0] == 403
    line = f"/{served.token}/lines/x"
    assert served.fetch(line, "PUT", HELLO)[0] == 204
    served.fetch(line, "POST", json.dumps({"type": "sit", "who": served.id_of("Bryn")}))
    until(lambda: served.seats()["Bryn"] == "connected")
    monkeypatch.setattr(limits, "SILENT_SECONDS", 0.5)
    assert b"Bryn" in served.fetch(line)[1]
    until(lambda: served.seats()["Bryn"] == "not connected")


def test_a_seat_that_an_earlier_release_kept_is_still_taken(serve, wire):
    served = serve("d4")
    kept = {"token": served.token, "port": served.port, "seats": {"Bryn".ljust(16, "-"): served.id_of("Bryn")}}
    served.stop()
    served.path.with_suffix(".json").write_text(json.dumps(kept))
    served.start()
    assert wire(served, device="Bryn").latest["seat"]["who"] == served.id_of("Bryn")


def test_phones_and_requests_are_limited_in_number(serve, wire, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", limits.PHONES + 1)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    served = serve("d4")
    for _ in range(limits.PHONES):
        wire(served)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        wire(served)
    assert served.fetch("/")[0] == 429


@pytest.mark.parametrize(("connections", "seconds"), [(0, 60), (9, 0.05)])
def test_a_connection_too_many_or_one_that_says_nothing_is_closed(serve, monkeypatch, connections, seconds):
    monkeypatch.setattr(limits, "CONNECTIONS", connections)
    monkeypatch.setattr(limits, "SILENT_SECONDS", seconds)
    with socket.create_connection((LOOPBACK, serve("d4").port), PATIENCE) as connection:
        assert connection.recv(1) == b""


@pytest.mark.parametrize("kept", [b"", b"\xff", b'{"token": ""}', b'{"port": 70000}'])
def test_a_damaged_pairing_file_gives_a_new_code(tmp_path, kept):
    (tmp_path / "kept.json").write_bytes(kept)
    assert len(pairing.load(tmp_path / "kept.json").token) == 22


def test_wifi_goes_before_a_cable_a_vpn_and_a_container():
    ranked = [
        Interface("wlan0", "192.168.1.20", "wifi"),
        Interface("Ethernet", "10.0.0.4", "cable"),
        Interface("Ethernet 2", "169.254.3.3", "cable"),
        Interface("tun0", "10.8.0.2", "other"),
        Interface("Tailscale", "100.64.0.7", "cable"),
        Interface("docker0", "172.17.0.1", "cable"),
        Interface("lo", "127.0.0.1", "other"),
    ]
    assert addresses.best_first(reversed(ranked)) == ranked
    assert Interface("vEthernet (WSL)", "172.20.0.1", "cable").kind == "virtual network"
    assert addresses.best_first([]) == [addresses.LOOPBACK]


def test_a_locked_phone_keeps_its_seat(serve, wire):
    served = serve("d4")
    bryn = wire(served, "Bryn")
    served.call(served.hosting.dispatcher.lock, True)
    bryn.send(type="leave")
    # Messages are handled in order, so the answer to this one shows that the first was too.
    bryn.send_text("ping")
    while bryn.next_text() != "pong":
        pass
    assert served.seats()["Bryn"] == "connected"
