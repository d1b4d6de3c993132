#!/usr/bin/env python3
"""Install whatever is missing into .venv, then run gmdesk or its tests. Needs only Python 3.11 or newer.

python3 packaging/bootstrap.py run [ARGUMENTS]    open the window, or run a gmdesk command
python3 packaging/bootstrap.py test [ARGUMENTS]   run the tests
python3 packaging/bootstrap.py bench [NAMES]      run the benchmarks beside their baselines
python3 packaging/bootstrap.py docs               make the manual's pictures and generated pages anew
python3 packaging/bootstrap.py app                build the self-contained app into dist/
python3 packaging/bootstrap.py installer [KINDS]  build installers into dist/: windows and deb on Linux, dmg on macOS

On Windows, type py in place of python3.
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Each task's extra libraries, and the arguments with which Python does it.
TASKS = {
    "run": ("", ["-m", "gmdesk"]),
    "test": ("dev", ["-m", "pytest"]),
    "bench": ("bench", ["-m", "tests.benchmarks"]),
    "docs": ("dev", ["-m", "docs.make"]),
    "app": ("app", ["-m", "PyInstaller", "--noconfirm", "packaging/gmdesk.spec"]),
    "installer": ("app", ["packaging/installers.py"]),
}
# The programs that build each installer, with their Debian packages.
INSTALLER_TOOLS = {
    "windows": {"wine": "wine", "makensis": "nsis", "fc-match": "fontconfig"},
    "deb": {"dpkg-shlibdeps": "dpkg-dev", "objdump": "binutils"},
}


def missing_packages(on_screen: bool) -> dict[str, str]:
    """What is missing, each with the Debian package that has it."""
    sys.path.insert(0, str(ROOT))
    from gmdesk.system_libraries import OFFSCREEN, X11, missing_among

    missing = missing_among(OFFSCREEN | X11 if on_screen else OFFSCREEN)
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        missing["a font"] = "fonts-dejavu-core"
    # A small font for Chinese, Japanese and Korean names comes along, but is no reason to ask by itself.
    if missing:
        missing["a CJK font"] = "fonts-wqy-microhei"
    if not importlib.util.find_spec("ensurepip"):
        missing["Python's venv module"] = f"python3.{sys.version_info.minor}-venv"
    return missing


def missing_browser() -> dict[str, str]:
    """The phones' tests drive the system's own Chromium and WebKit, which needs a display."""
    names = (os.environ.get("GMDESK_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    missing = {} if any(map(shutil.which, names)) else {"Chromium": "chromium"}
    others = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}
    return missing | {program: package for program, package in others.items() if not shutil.which(program)}


def missing_tools(installers: list[str]) -> dict[str, str]:
    wanted = {tool: package for kind in installers for tool, package in INSTALLER_TOOLS.get(kind, {}).items()}
    missing = {tool: package for tool, package in wanted.items() if not shutil.which(tool)}
    if "deb" in installers:
        from gmdesk.system_libraries import WAYLAND, missing_among

        missing |= missing_among(WAYLAND)
    return missing


def install_system(missing: dict[str, str]) -> None:
    if not shutil.which("apt-get"):
        print(f"gmdesk may need these from your system's package manager: {', '.join(missing)}.", file=sys.stderr)
        return
    packages, sudo = list(missing.values()), [] if os.geteuid() == 0 else ["sudo"]
    if sudo:
        command = f"sudo apt-get install {' '.join(packages)}"
        if not sys.stdin.isatty() or input(f"gmdesk needs system packages. Run `{command}`? [y/N] ").lower()[:1] != "y":
            sys.exit(f"Run `{command}`, then try again.")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One unreachable source fails an update, and the packages may still be had from the others.
    subprocess.run([*apt, "update"], stdout=sys.stderr, check=False)
    step("install the system packages", *apt, "install", "-y", "--no-install-recommends", *packages)


def install_python(extra: str) -> None:
    """A stamp in .venv records what is installed, so that the second start is immediate."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and any(stamp.read_text() == wanted for stamp in VENV.glob(f"gmdesk-{extra or '*'}.stamp")):
        return
    print("Installing gmdesk and its libraries into .venv; this happens only once.", file=sys.stderr)
    if not PYTHON.exists():
        step("make .venv", sys.executable, "-m", "venv", "--clear", "--without-pip", str(VENV))
    # By itself, as a .venv that uv made has no pip either.
    step("add pip to .venv", str(PYTHON), "-m", "ensurepip")
    pip = (str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check")
    step("install the libraries", *pip, "-e", f".[{extra}]" if extra else ".")
    (VENV / f"gmdesk-{extra or 'run'}.stamp").write_text(wanted)


def step(purpose: str, *command: str) -> None:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}Could not {purpose}; the cause is above.")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"gmdesk needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if not arguments or arguments[0] not in TASKS:
        print(__doc__, file=sys.stderr)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    task, rest = arguments[0], arguments[1:]
    extra, program = TASKS[task]
    if sys.platform == "linux":
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        # A build looks up each library that the app links to.
        on_screen = extra == "app" or (bool(display) and task != "test")
        missing = missing_packages(on_screen)
        if task == "test":
            missing |= missing_browser()
        if task == "installer":
            missing |= missing_tools(rest or list(INSTALLER_TOOLS))
        if missing:
            install_system(missing)
    install_python(extra)
    command = [str(PYTHON), *program, *rest]
    if task != "run":
        os.chdir(ROOT)
    if os.name == "nt":
        return subprocess.call(command)
    os.execv(PYTHON, command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
