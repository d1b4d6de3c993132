"""Installs, uses and removes the installers in dist/. packaging/check-installers.sh builds them and runs this."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from check_program import Program, check, on_linux
from installers import DIST
from windows_python import wine_environment

from gmdesk import __version__

LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\gmdesk"
FILE_TYPE = r"HKCU\Software\Classes\.gmdesk"
OPENS = r"HKCU\Software\Classes\gmdesk.campaign\shell\open\command"


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def check_bundle(app: Path) -> None:
    licences = (app / "_internal" / "licences.txt").read_text(encoding="utf-8").lower()
    for name in ("gnu lesser general", "python software foundation", "\npillow ", "\naiohttp ", "\npyinstaller "):
        assert name in licences, name
    assert not [path for part in ("Qml", "Quick", "OpenGL", "Pdf") for path in app.rglob(f"*Qt*{part}*")]
    print(f"  {sum(path.lstat().st_size for path in app.rglob('*')) / 1e6:.0f} MB when installed")


def windows(work: Path) -> None:
    """In a new Wine, which has no Python."""
    environment = wine_environment(work)
    for name in ("GMDESK_DATA", "PYTHONPATH"):
        environment.pop(name, None)
    (local,) = work.glob("prefix/drive_c/users/*/AppData/Local")
    app = local / "Programs" / "gmdesk"
    commands = [["wine", str(app / name)] for name in ("gmdesk.exe", "gmdesk-window.exe")]
    program = Program(commands[0], commands[1], environment, local / "gmdesk", work)
    setup = ["wine", str(DIST / f"gmdesk-{__version__}-setup.exe"), "/S"]

    def registered(key: str) -> str:
        found = program.attempt(["wine", "reg", "query", key])
        return "" if found.returncode else found.stdout.decode()

    def shortcuts() -> list[Path]:
        return list(local.parent.glob("Roaming/Microsoft/Windows/Start Menu/Programs/gmdesk.lnk"))

    try:
        assert program.attempt(setup).returncode == 0
        assert shortcuts() and __version__ in registered(LISTING)
        assert "gmdesk.campaign" in registered(FILE_TYPE) and 'gmdesk-window.exe" "%1"' in registered(OPENS)
        check_bundle(app)
        # Wine has its own copies of these, and Windows may not.
        assert {"vcruntime140.dll", "msvcp140.dll", "qwindows.dll"} <= {path.name.lower() for path in app.rglob("*")}
        check(program)

        installed = contents(app)
        (app / "_internal" / "of-an-older-version.dll").write_text("stale")
        with program.window_on("d4"):
            assert program.attempt(setup).returncode == 1, "It upgraded a running program."
        campaigns = contents(program.data)
        assert program.attempt(setup).returncode == 0
        assert contents(app) == installed and contents(program.data) == campaigns
        program.run("do", "d4", "roll 2d6")

        campaigns, beside = contents(program.data), Path(shutil.copy(program.data / "d4.gmdesk", app))
        assert program.attempt(["wine", str(app / "uninstall.exe"), "/S"]).returncode == 0
        # The uninstaller hands over to a copy of itself, and returns at once.
        end = time.monotonic() + 60
        while registered(LISTING):
            assert time.monotonic() < end, "It was not uninstalled."
        assert list(app.iterdir()) == [beside] and contents(program.data) == campaigns
        assert not (shortcuts() or registered(FILE_TYPE) or registered(OPENS))
    finally:
        # Only the Wine in this folder.
        subprocess.run(["wineserver", "--kill"], env=environment)


def deb(work: Path) -> None:
    """On this very system, so it is left out where gmdesk is installed."""
    if Path("/opt/gmdesk").exists():
        sys.exit("gmdesk is installed here, and this check would remove it.")
    (package,) = DIST.glob(f"gmdesk_{__version__}_*.deb")
    apt = [*([] if os.geteuid() == 0 else ["sudo"]), "apt-get", "-qq", "-y", "--no-install-recommends"]
    program = on_linux("/usr/bin/gmdesk", work)
    subprocess.run([*apt, "install", package], check=True, stdout=subprocess.DEVNULL)
    try:
        assert Path("/usr/share/applications/gmdesk.desktop").exists()
        assert Path("/usr/share/doc/gmdesk/copyright").exists()
        check_bundle(Path("/opt/gmdesk"))
        check(program)
        campaigns = contents(program.data)
    finally:
        subprocess.run([*apt, "purge", "gmdesk"], check=True, stdout=subprocess.DEVNULL)
    assert not Path("/opt/gmdesk").exists() and not Path("/usr/bin/gmdesk").is_symlink()
    assert contents(program.data) == campaigns


if __name__ == "__main__":
    checks = {"windows": windows, "deb": deb}
    for kind in sys.argv[1:] or checks:
        print(f"{kind}:", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            checks[kind](Path(folder))
        print("  ok", flush=True)
