import json
import re
import subprocess
import sys

import pytest

from gmdesk import __version__
from gmdesk.cli import COMMANDS, main


def test_a_named_campaign_lives_in_the_data_folder(gmdesk, data_folder):
    assert gmdesk("new", "Salt Road", "--game", "cypher", "--sample")[0] == 0
    assert (data_folder / "Salt Road.gmdesk").is_file()
    assert "Ogre: level 4" in gmdesk("show", "salt road")[1]


def test_do_stops_at_the_first_refusal_and_keeps_what_came_before(gmdesk, campaign_file):
    path = campaign_file("d4")
    status, out, said = gmdesk("do", path, "pc Harran", "next", "pc Bryn")
    assert (status, out, said) == (1, "Harran joins the party.\n", "There is no fight: start one first.\n")
    assert [one["name"] for one in json.loads(gmdesk("show", path, "--json")[1])["combatants"]] == ["Harran"]


def test_roll_and_odds(gmdesk):
    assert json.loads(gmdesk("roll", "2d6+1", "--dice", "3,5", "--json")[1]) == {"total": 9, "faces": [3, 5]}
    assert json.loads(gmdesk("roll", "2dF", "--dice", "-1,-1", "--json")[1])["total"] == -2
    assert json.loads(gmdesk("odds", "2d6", "--json")[1])["2"] == "1/36"


def test_exit_statuses(gmdesk):
    assert gmdesk("--version")[:2] == (0, f"gmdesk {__version__}\n")
    assert gmdesk("show", "nowhere")[0] == 1
    assert gmdesk("new", "x", "--game", "chess")[0] == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_window_says_so(gmdesk, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    status, _, said = gmdesk()
    assert (status, said.count("\n")) == (1, 1)
    assert "no display" in said


def test_commands_load_no_qt(campaign_file):
    script = "import sys; from gmdesk.cli import main; main(sys.argv[1:]); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, "do", campaign_file("cypher"), "wait 1"]).returncode == 0


def test_every_command_in_the_help_is_told_from_a_campaigns_name(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    assert tuple(re.findall(r"^    (\w+)  ", capsys.readouterr().out, re.MULTILINE)) == COMMANDS
