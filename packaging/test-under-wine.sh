#!/usr/bin/env bash
# Runs the tests with a Windows Python under Wine, and with the oldest version allowed of each library.
# Needs wine, micromamba, fontconfig, and python3 with pip. Arguments go to pytest.
# What it installs is kept in build/wine, or in the folder that GMDESK_WINE names.
set -euo pipefail
cd "$(dirname "$0")/.."
for tool in wine micromamba fc-match python3; do
    command -v "$tool" >/dev/null || { echo "This needs $tool, which is not on the PATH." >&2; exit 1; }
done
home=$(realpath -m "${GMDESK_WINE:-build/wine}")
python=$home/python
mkdir -p "$home"
# Without the overrides, Wine asks whether to download .NET and a browser engine.
export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml="

if [ ! -d "$WINEPREFIX" ]; then
    wine winecfg -v win10
fi

if [ ! -f "$python/python.exe" ]; then
    # Later Pythons call functions of Windows that Wine 8 lacks.
    micromamba create --yes --quiet --prefix "$python" --platform win-64 --override-channels -c conda-forge python=3.11
    # Wine would confuse this with Lib.
    rm -rf "$python/lib"
fi

wanted=$(python3 - <<'PYTHON'
import tomllib

with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)["project"]
floors = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
# pip chooses by the system that it runs on, so it would leave out colorama, which pytest needs on Windows.
print(*floors, *project["optional-dependencies"]["dev"], "colorama", sep="\n")
PYTHON
)
if [ "$wanted" != "$(cat "$home/installed.txt" 2>/dev/null)" ]; then
    rm -rf "$python/Lib/site-packages"
    python3 -m pip install --quiet --disable-pip-version-check --no-compile --target "$python/Lib/site-packages" \
        --platform win_amd64 --python-version 3.11 --only-binary :all: --requirement <(echo "$wanted")
    echo "$wanted" >"$home/installed.txt"
fi

# Offscreen, Qt finds no fonts by itself, and takes the first family in the folder that it is given.
mkdir -p "$home/fonts"
for style in regular bold italic bold:italic; do
    cp -u "$(fc-match --format '%{file}' "DejaVu Sans:$style")" "$home/fonts"
done

# Wine keeps Qt's variables from a program unless their names begin with WINE.
export WINEQT_QPA_PLATFORM=offscreen WINEQT_QPA_FONTDIR=Z:$home/fonts WINEPATH=Z:$python/Library/bin
# Python under Wine cannot start if its standard streams are plain files, so they are pipes.
: | wine "$python/python.exe" -m pytest "$@" 2>&1 | cat
