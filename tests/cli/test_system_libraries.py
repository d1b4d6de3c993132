"""What an installed gmdesk says when Qt cannot start."""

import os
import subprocess
import sys

import pytest

from gmdesk import system_libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings all its libraries along")

WITHOUT = """
import shutil, sys
from gmdesk import cli, system_libraries
shutil.which = lambda name: name
system_libraries.loads = lambda library: library != sys.argv[1]
sys.exit(cli.main([]))
"""


@pytest.mark.parametrize(
    ("library", "said"),
    [("libxcb-cursor.so.0", "Run `sudo apt-get install libxcb-cursor0`"), ("", "The window cannot be opened")],
)
def test_a_window_that_cannot_start_ends_with_advice_and_does_not_abort(library, said):
    environment = os.environ | {"QT_QPA_PLATFORM": "absent"}
    command = [sys.executable, "-c", WITHOUT, library]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert said in done.stderr.splitlines()[-1]


def test_when_qt_cannot_be_imported_the_missing_library_is_named(gmdesk, monkeypatch):
    monkeypatch.setitem(sys.modules, "gmdesk.window.app", None)
    monkeypatch.setattr("gc.disable", lambda: None)
    monkeypatch.setattr("shutil.which", lambda name: None)
    monkeypatch.setattr(system_libraries, "loads", lambda library: library != "libEGL.so.1")
    assert gmdesk() == (1, "", "gmdesk needs these from your system's package manager: libEGL.so.1.\n")
