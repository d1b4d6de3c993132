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
    export GMDESK_DATA=$work/data-$1
    for game in d4 cypher; do
        "$2" new "$game" --game "$game" --sample > /dev/null
        "$2" do "$game" "roll 2d6" "wait 5" undo > /dev/null
        "$2" forecast "$game" --fights 20 > /dev/null
        "$2" print "$game" -o "$1-$game.pdf" > /dev/null
        test -s "$1-$game.pdf"
        # The window is still up when its time runs out, and has logged no error.
        xvfb-run -a timeout 4 "$2" "$game" && exit 1 || test $? = 124
    done
    python3 "$root/packaging/check_serving.py" "$2" d4
    "$2" odds 4d6dl1 > /dev/null
    test ! -e "$GMDESK_DATA/logs"
    echo "$1: ok"
}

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
python3 "$root/packaging/bootstrap.py" app --log-level WARN --distpath "$work/dist" --workpath "$work/build"
exercise app "$work/dist/gmdesk/gmdesk"
