"""Builds the installers into dist/: python3 packaging/bootstrap.py installer [windows | deb | dmg]..."""

import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import windows_python
from PIL import Image

from gmdesk import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
SUMMARY = windows_python.PROJECT["description"]


def _pyinstaller(work: Path) -> list[str]:
    """Python's arguments for building the app into `work`."""
    places = ["--distpath", str(work), "--workpath", str(work / "build")]
    return ["-m", "PyInstaller", "--log-level", "WARN", *places, str(HERE / "gmdesk.spec")]


def windows(work: Path) -> Path:
    project = windows_python.PROJECT
    # The newest Qt needs Windows's own ICU, which Wine 8 lacks. The oldest is the one that the tests run with there.
    libraries = [windows_python.oldest(one) if one.startswith("PySide6") else one for one in project["dependencies"]]
    # pip chooses by the system that it runs on, so it would leave out what PyInstaller needs on Windows.
    tools = [*project["optional-dependencies"]["app"], "pefile", "pywin32-ctypes"]
    if windows_python.run("app", [*libraries, *tools], *_pyinstaller(work)):
        sys.exit("Could not build the Windows app; the cause is above.")
    setup = DIST / f"gmdesk-{__version__}-setup.exe"
    icon, picture = work / "build" / "gmdesk" / "gmdesk.ico", work / "side.bmp"
    _draw_side_picture(icon, picture)
    given = {"VERSION": __version__, "APP": work / "gmdesk", "ICON": icon, "PICTURE": picture, "SETUP": setup}
    definitions = [f"-D{name}={value}" for name, value in given.items()]
    subprocess.run(["makensis", "-V2", "-WX", *definitions, HERE / "windows" / "setup.nsi"], check=True)
    return setup


def _draw_side_picture(icon: Path, picture: Path) -> None:
    """For the setup program's first and last pages, at twice the size that NSIS asks for."""
    side, mark = Image.new("RGB", (328, 628), "#15171c"), Image.open(icon).convert("RGBA").resize((200, 200))
    side.paste(mark, (64, 80), mark)
    side.save(picture)


def deb(work: Path) -> Path:
    subprocess.run([sys.executable, *_pyinstaller(work)], check=True)
    tree = work / "debian" / "gmdesk"
    app = tree / "opt" / "gmdesk"
    shutil.copytree(work / "gmdesk", app, symlinks=True)
    shared = {
        "applications": HERE / "linux" / "gmdesk.desktop",
        "mime/packages": HERE / "linux" / "gmdesk.xml",
        "icons/hicolor/scalable/apps": ROOT / "resources" / "icons" / "gmdesk.svg",
    }
    for folder, file in shared.items():
        (tree / "usr/share" / folder).mkdir(parents=True)
        shutil.copy(file, tree / "usr/share" / folder)
    links = {"usr/bin/gmdesk": "gmdesk", "usr/share/doc/gmdesk/copyright": "_internal/licences.txt"}
    for link, target in links.items():
        (tree / link).parent.mkdir(parents=True)
        (tree / link).symlink_to(f"/opt/gmdesk/{target}")
    (tree / "DEBIAN").mkdir()
    files = [path for path in app.rglob("*") if path.is_file() and not path.is_symlink()]
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = {
        "Package": "gmdesk",
        "Version": __version__,
        "Architecture": architecture,
        "Maintainer": "gmdesk",
        "Section": "games",
        "Priority": "optional",
        "Installed-Size": sum(path.stat().st_size for path in files) // 1024,
        "Depends": f"{_system_libraries(work, files)}, fonts-dejavu-core",
        "Recommends": "fonts-wqy-microhei",
        "Description": SUMMARY,
    }
    (tree / "DEBIAN" / "control").write_text("".join(f"{field}: {value}\n" for field, value in control.items()))
    subprocess.run(["chmod", "-R", "u=rwX,go=rX", tree], check=True)
    package = DIST / f"gmdesk_{__version__}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, package], check=True)
    return package


def _system_libraries(work: Path, files: list[Path]) -> str:
    """The packages that the app links to. Qt does without its GTK theme where there is no GTK."""
    linked = [path for path in files if (".so" in path.suffixes or path.name == "gmdesk") and "gtk3" not in path.name]
    own = {f"-l{path.parent}" for path in linked}
    # dpkg-shlibdeps reads the name of the package from this file.
    (work / "debian" / "control").write_text("Source: gmdesk\n\nPackage: gmdesk\nArchitecture: any\n")
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", "--ignore-missing-info", *own, *map(str, linked)]
    return subprocess.check_output(command, cwd=work, text=True).strip().removeprefix("shlibs:Depends=")


def dmg(work: Path) -> Path:
    subprocess.run([sys.executable, *_pyinstaller(work)], check=True)
    volume = work / "volume"
    volume.mkdir()
    (work / "gmdesk.app").rename(volume / "gmdesk.app")
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"gmdesk-{__version__}-{platform.machine()}.dmg"
    create = ["hdiutil", "create", "-ov", "-format", "UDZO", "-volname", "gmdesk"]
    subprocess.run([*create, "-srcfolder", volume, image], check=True)
    return image


def main(wanted: list[str]) -> None:
    here = {"linux": {"windows": windows, "deb": deb}, "darwin": {"dmg": dmg}}.get(sys.platform, {})
    if not here or not here.keys() >= set(wanted):
        sys.exit("Linux builds the installers `windows` and `deb`, and macOS builds `dmg`.")
    DIST.mkdir(exist_ok=True)
    for name in wanted or here:
        with tempfile.TemporaryDirectory() as work:
            try:
                built = here[name](Path(work))
            except (subprocess.CalledProcessError, FileNotFoundError) as error:
                sys.exit(f"Could not build `{name}`: {error}")
        print(f"{built.relative_to(ROOT)}: {built.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1:])
