import runpy
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging" / "bootstrap.py"
MISSING = {"libEGL.so.1": "libegl1"}


@pytest.fixture
def install(monkeypatch):
    """Runs `install_system` as an ordinary user at a terminal, and returns the commands that it would have run."""

    def run(answer, apt=True):
        commands = []
        monkeypatch.setattr("os.geteuid", lambda: 1000, raising=False)
        monkeypatch.setattr("shutil.which", lambda name: apt)
        monkeypatch.setattr("sys.stdin.isatty", lambda: True)
        monkeypatch.setattr("builtins.input", lambda prompt: answer)
        done = type("Done", (), {"returncode": 0})
        monkeypatch.setattr("subprocess.run", lambda command, **_: commands.append(" ".join(command)) or done)
        runpy.run_path(str(SCRIPT))["install_system"](MISSING)
        return commands

    return run


def test_system_packages_are_installed_only_after_a_yes(install):
    assert install("y")[-1].startswith("sudo ")
    with pytest.raises(SystemExit, match="sudo apt-get install libegl1"):
        install("")


def test_without_apt_the_libraries_are_named(install, capsys):
    assert install("y", apt=False) == []
    assert "libEGL.so.1" in capsys.readouterr().err


def test_a_browser_is_asked_for_only_where_there_is_none(monkeypatch):
    missing_browser = runpy.run_path(str(SCRIPT))["missing_browser"]
    monkeypatch.setattr("shutil.which", lambda name: None)
    assert missing_browser() == {"Chromium": "chromium", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}
    monkeypatch.setattr("shutil.which", lambda name: name in ("google-chrome", "WebKitWebDriver", "Xvfb"))
    assert missing_browser() == {}
