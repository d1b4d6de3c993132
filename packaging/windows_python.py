"""A Windows Python with gmdesk's libraries, gathered on Linux and run under Wine.

windows_python.py [ARGUMENTS] runs the tests with it. What it installs is kept in build/wine, or in the folder that
GMDESK_WINE names.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = Path(os.environ.get("GMDESK_WINE", ROOT / "build" / "wine")).resolve()
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def oldest(requirement: str) -> str:
    return requirement.replace(">=", "==")


def wine_environment(home: Path = HOME) -> dict[str, str]:
    """For a Wine of our own in `home`, which is made if it is not there."""
    for tool in ("wine", "fc-match"):
        _need(tool)
    environment = {
        **os.environ,
        "WINEPREFIX": str(home / "prefix"),
        "WINEDEBUG": "-all",
        # Without these, Wine asks whether to download .NET and a browser engine, and adds to the Linux desktop's menu.
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=",
        # Wine keeps Qt's variables from a program unless their names begin with WINE.
        "WINEQT_QPA_PLATFORM": "offscreen",
        "WINEQT_QPA_FONTDIR": f"Z:{home / 'fonts'}",
    }
    if not (home / "prefix").exists():
        # Offscreen, Qt finds no fonts by itself, and takes the first family in the folder that it is given.
        (home / "fonts").mkdir(parents=True, exist_ok=True)
        for style in ("regular", "bold", "italic", "bold:italic"):
            font = subprocess.check_output(["fc-match", "--format", "%{file}", f"DejaVu Sans:{style}"], text=True)
            shutil.copy(font, home / "fonts")
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment, check=True)
    return environment


def run(name: str, requirements: list[str], *arguments: str) -> int:
    """The Python of that `name` has exactly these libraries. Gives its exit status."""
    python = _gathered(HOME / name, requirements)
    environment = {**wine_environment(), "WINEPATH": f"Z:{python / 'Library' / 'bin'}"}
    # Python under Wine cannot start if its standard streams are plain files, so they are pipes.
    # The console host of a process that is killed as it starts can stay and hold them open, so this Wine is ended.
    pipes = ': | { wine "$@"; status=$?; wineserver --kill; exit $status; } 2>&1 | cat'
    command = ["bash", "-o", "pipefail", "-c", pipes, "wine", str(python / "python.exe"), *arguments]
    return subprocess.call(command, env=environment, cwd=ROOT)


def _gathered(python: Path, requirements: list[str]) -> Path:
    if not (python / "python.exe").exists():
        _need("micromamba")
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(python), "--platform", "win-64"]
        # Later Pythons call functions of Windows that Wine 8 lacks.
        subprocess.run([*create, "--override-channels", "-c", "conda-forge", "python=3.11"], check=True)
        # Wine would confuse this with Lib.
        shutil.rmtree(python / "lib", ignore_errors=True)
    libraries, stamp = python / "Lib" / "site-packages", python / "installed.txt"
    if not stamp.exists() or stamp.read_text().splitlines() != requirements:
        shutil.rmtree(libraries, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "-qq", "--disable-pip-version-check", "--no-compile"]
        for_windows = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
        subprocess.run([*pip, *for_windows, "--target", str(libraries), *requirements], check=True)
        stamp.write_text("\n".join(requirements))
    return python


def _need(tool: str) -> None:
    if not shutil.which(tool):
        sys.exit(f"This needs {tool}, which is not on the PATH.")


if __name__ == "__main__":
    # pip chooses by the system that it runs on, so it would leave out colorama, which pytest needs on Windows.
    wanted = [*map(oldest, PROJECT["dependencies"]), *PROJECT["optional-dependencies"]["dev"], "colorama"]
    sys.exit(run("tests", wanted, "-m", "pytest", *sys.argv[1:]))
