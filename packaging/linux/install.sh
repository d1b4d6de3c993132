#!/bin/sh
# Adds gmdesk to this user's application menu, and opens .gmdesk files with it.
# Usage: install.sh [PROGRAM]. PROGRAM is the app that this script came with, else gmdesk on the PATH.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
if [ -d "$here/../gmdesk/resources" ]; then
    resources=$here/../gmdesk/resources program=${1:-$here/../../gmdesk}
else
    resources=$here/../../resources program=${1:-$(command -v gmdesk || true)}
fi
if [ ! -x "$program" ]; then
    echo "Give the path of the gmdesk program: install.sh PROGRAM" >&2
    exit 1
fi
# Exec is quoted, and then escaped again as a desktop entry's string.
quoted=$(realpath "$program" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
install -Dm644 "$resources/icons/gmdesk.svg" "$share/icons/hicolor/scalable/apps/gmdesk.svg"
install -Dm644 "$here/gmdesk.xml" "$share/mime/packages/gmdesk.xml"
mkdir -p "$share/applications"
{ grep -v '^Exec=' "$here/gmdesk.desktop"; printf 'Exec="%s" %%f\n' "$quoted"; } > "$share/applications/gmdesk.desktop"
if command -v update-mime-database > /dev/null; then update-mime-database "$share/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$share/applications"; fi
echo "gmdesk is in the application menu, and opens .gmdesk files."
