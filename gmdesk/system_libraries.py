"""The libraries that Qt needs from a Linux system. packaging/bootstrap.py reads this before anything is installed."""

import ctypes
import shutil
import sys

# Each library that Qt loads, with its Debian package.
OFFSCREEN = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libcups.so.2": "libcups2",
}
X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
WAYLAND = {"libwayland-client.so.0": "libwayland-client0", "libwayland-cursor.so.0": "libwayland-cursor0"}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_among(libraries: dict[str, str]) -> dict[str, str]:
    return {library: package for library, package in libraries.items() if not loads(library)}


def advice(libraries: dict[str, str]) -> str:
    """What to install, for when Qt has failed to start. It is empty if none of these is the cause."""
    lacking = missing_among(libraries) if sys.platform == "linux" else {}
    if not lacking:
        return ""
    if shutil.which("apt-get"):
        command = f"sudo apt-get install {' '.join(lacking.values())}"
        return f"gmdesk needs system packages. Run `{command}`, then try again."
    return f"gmdesk needs these from your system's package manager: {', '.join(lacking)}."
