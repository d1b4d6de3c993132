"""Players > Phones, and `gmdesk serve`."""

import socket
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import Qt

from gmdesk.phones.addresses import Interface
from gmdesk.window.phones_window import PhonesWindow
from tests.driving import button, click, labelled
from tests.phones.serving import LOOPBACK, PATIENCE, Wire


def test_the_gm_invites_watches_locks_and_turns_off(window, qtbot, monkeypatch):
    monkeypatch.setattr("gmdesk.phones.limits.SILENT_SECONDS", 60)
    main = window("d4", sample=True)
    assert "phones" not in [thread.name for thread in threading.enumerate()]
    main.commands["phones"].trigger()
    phones = main.findChild(PhonesWindow)
    hosting, gateway = phones.hosting, main.player_gateway
    assert hosting.code in gateway.invitation.text and phones.help.isVisible()
    bryn, phone = gateway.view().party[1].id, Wire(hosting.address, "Bryn")
    phone.send(type="sit", who=bryn)
    qtbot.waitUntil(lambda: phones.status.text() == "1 phone")
    assert not phones.help.isVisible()
    shown = phone.hear("screen")
    push = {"type": "push", "place": 0, "terms": shown["terms"]}
    phone.send(type="press", id=1, press=push, starts=shown["starts"])
    qtbot.waitUntil(lambda: main.desk.table.public_roll is not None)
    new = Wire(hosting.address, "Bryn again")
    new.send(type="sit", who=bryn)
    qtbot.waitUntil(phones.asking.isVisible)
    click(button(phones.asking, "Seat new phone as Bryn"))
    assert new.hear("own") and phones.asking.isHidden()
    for each in (phone, new):
        each.close()
    qtbot.waitUntil(lambda: phones.status.text() == "0 phones, 1 lost")
    click(button(labelled(phones, "Bryn"), "Free the seat"))
    click(phones.lock)
    assert phones.status.text() == "0 phones, locked"
    invitation = gateway.invitation
    click(button(phones, "New code"))
    assert gateway.invitation.picture != invitation.picture
    qtbot.keyClick(phones, Qt.Key.Key_Escape)
    assert gateway.invitation is None and hosting.is_running
    click(phones.status)
    click(button(phones, "Turn off"))
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((LOOPBACK, int(hosting.short_address.rpartition(":")[2])))


def test_the_best_network_is_offered_and_the_gms_own_choice_is_remembered(window, qtbot, monkeypatch):
    made_up = [Interface("docker0", "172.17.0.1", "cable"), Interface("wlan0", "192.168.1.20", "wifi")]
    asked = []
    monkeypatch.setattr("gmdesk.window.networks.interfaces", lambda: made_up)
    monkeypatch.setattr("gmdesk.phones.hosting.Hosting.start", lambda hosting, host: asked.append(host))
    main = window("d4")
    main.commands["phones"].trigger()
    qtbot.keyClick(main.findChild(PhonesWindow).networks, Qt.Key.Key_Down)
    main.commands["phones"].trigger()
    assert asked == ["192.168.1.20", "172.17.0.1", "172.17.0.1"]


def test_serve_prints_the_address_runs_lines_past_a_refusal_and_ends_with_its_input(campaign_file):
    command = [sys.executable, "-m", "gmdesk", "serve", campaign_file("d4", sample=True), "--host", LOOPBACK]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, "--port", "0"], encoding="utf-8", **pipes) as server:
        phone = Wire(address := server.stdout.readline().strip(), "Bryn")
        phone.sit(phone.hear("view")["view"]["combatants"][1]["id"])
        new = Wire(address, "new")
        new.send(type="sit", who=phone.latest["seat"]["who"])
        new.notice("You have asked")
        lines = "phones accept bryn\ndamage Nobody 1\n\ndamage Bryn 1\nphones\nphones free bryn\n"
        printed, errors = server.communicate(lines, timeout=PATIENCE)
    phone.close()
    new.close()
    assert "A phone asks for Bryn's seat" in errors and "has gone to the phone that asked" in printed
    assert server.returncode == 0 and "Nobody" in errors
    assert "Bryn takes 1" in printed and "Bryn: connected" in printed and "Bryn's seat is free." in printed


def test_a_launch_loads_no_server():
    check = "import sys, gmdesk.cli, gmdesk.window.app; sys.exit(bool({'aiohttp', 'segno'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
