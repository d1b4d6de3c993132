#!/bin/sh
# Runs the tests with a Windows Python under Wine, and with the oldest version allowed of each library.
# Needs wine, micromamba, fontconfig, and python3 with pip. Arguments go to pytest.
exec python3 "$(dirname "$0")/windows_python.py" "$@"
