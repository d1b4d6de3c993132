#!/usr/bin/env bash
# Installs gmdesk from a wheel, an sdist and this repository's last commit, each into a fresh environment, and builds the
# app. Each must then play, print and forecast both samples from outside the checkout, open its window under Xvfb,
# and serve the phones.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

exercise() {
    xvfb-run -a "$root/.venv/bin/python" "$root/packaging/check_program.py" "$2"
    echo "$1: ok"
}

python3 "$root/packaging/bootstrap.py" app --log-level WARN --distpath "$work/dist" --workpath "$work/build"
exercise app "$work/dist/gmdesk/gmdesk"
python3 -m venv builder
builder/bin/pip install -q build
builder/bin/python -m build --outdir built "$root" > /dev/null
for way in wheel sdist git; do
    case $way in
        wheel) source=$(echo built/*.whl) ;;
        sdist) source=$(echo built/*.tar.gz) ;;
        git) source=git+file://$root ;;
    esac
    python3 -m venv "$way"
    "$way/bin/pip" install -q "$source"
    exercise "$way" "$work/$way/bin/gmdesk"
done
