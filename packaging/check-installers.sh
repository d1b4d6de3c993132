#!/bin/sh
# Builds the Windows setup file and the .deb, or the one that is named, then installs, uses and removes each.
# Needs micromamba and xvfb-run, and root or sudo for the .deb.
set -eu
cd "$(dirname "$0")/.."
python3 packaging/bootstrap.py installer "$@"
xvfb-run -a .venv/bin/python packaging/check_installers.py "$@"
