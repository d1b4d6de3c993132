"""A campaign with 5,000 pages, 200 pictures and a library, against the same one without them."""

import gc
import random
import statistics
import time
from contextlib import suppress

from gmdesk.games.cypher import library_file
from gmdesk.games.registry import open_campaign
from gmdesk.importing.notebook.vault_import import VaultImport
from rules.campaign.notebook import pages, random_tables
from rules.core.limits import MAX_PAGE
from rules.refusal import Refusal
from tests.benchmarks import launch, library, rolling
from tests.benchmarks.fixtures import application, fight

PAGES, PICTURES, SHOWN, WORDS = 5000, 200, 50, 300
ROUNDS = 5
"""The two campaigns take turns, so that a busy moment of the computer does not fall on one alone."""
VOCABULARY = [
    first + second for first in ("mar", "wea", "hol", "sun", "bri", "col") for second in ("sh", "ther", "low")
]


def page_text(dice):
    words = dice.choices(VOCABULARY, k=WORDS)
    for place in range(0, WORDS, 60):
        words[place] = f"\n\n[[Page {dice.randrange(PAGES)}]]"
    secret = f"%%{dice.choice(VOCABULARY)} 2d6%%"
    return f"---\ntags: [{dice.choice(VOCABULARY)}]\n---\n# Scene\n{' '.join(words)} {secret}\n"


def vault(folder):
    """The pictures are 1,600 × 1,000 JPEGs of about half a megabyte."""
    from PySide6.QtGui import QImage

    dice, root = random.Random(1), folder / "vault"
    for number in range(PAGES):
        (within := root / f"Region {number % 50}").mkdir(parents=True, exist_ok=True)
        (within / f"Page {number}.md").write_text(page_text(dice))
    noise = QImage(dice.randbytes(320 * 200 * 4), 320, 200, QImage.Format.Format_RGB32).scaled(1600, 1000)
    noise.save(str(folder / "noise.jpg"), quality=55)
    for number in range(PICTURES):
        (root / f"map {number}.jpg").write_bytes((folder / "noise.jpg").read_bytes() + str(number).encode())
    return root


def filled(folder):
    """Some pages are shown, one is pinned, and one is as long as a page can be."""
    path, root = fight(folder), vault(folder)
    with open_campaign(path) as campaign:
        started = time.perf_counter()
        VaultImport(campaign.table, [root]).carry_out(campaign)
        seconds = time.perf_counter() - started
        for number in range(SHOWN):
            campaign.run(f'page "Page {number}" shown=yes screen=no')
        campaign.run('page "Page 0" pinned=yes')
        longest = "".join(page.text for page in list(campaign.table.pages.values())[:200])
        campaign.do(pages.WritePage(page="Longest", text=longest[: MAX_PAGE - 1000]))
    return path, seconds


def slowest_key(text, pause=0):
    """Milliseconds until repainted. With a pause, the saving that follows a key is counted too."""
    from PySide6.QtTest import QTest

    times = []
    for letter in text:
        started = time.perf_counter()
        QTest.keyClicks(application().focusWidget(), letter)
        rolling.settle()
        times.append(time.perf_counter() - started)
        if pause:
            time.sleep(pause)
            started = time.perf_counter()
            rolling.settle()
            times[-1] += time.perf_counter() - started
    return max(times) * 1000


def keystrokes(path):
    from PySide6.QtTest import QTest

    with rolling.table_window(path) as (window, _):
        # As a real launch does, once the campaign is open.
        gc.freeze()
        window.activateWindow()
        window.commands["search-everything"].trigger()
        QTest.qWait(300)
        notebook = window.pages.page
        yield "the search", slowest_key("marsh page 49 zebra")
        notebook.index.search.clear()
        for name, what in (("Page 7", "the editor"), ("Longest", "the editor, on the longest page")):
            notebook.index.search.setText(name)
            notebook.index.search.returnPressed.emit()
            notebook.index.search.clear()
            notebook.page.start_editing()
            QTest.qWait(300)
            yield what, slowest_key("The wheel turns. [[Page 49", pause=0.2)
            notebook.page.editor.popup.hide()
        for command, where in (("library", "the library's search"), ("add-character", "the builder")):
            window.commands[command].trigger()
            QTest.qWait(300)
            yield where, slowest_key("marsh bell 49 zebra")
        gc.unfreeze()


def roll(path):
    with rolling.table_window(path) as (window, _):
        return rolling.p95([rolling.click_roll(window) for _ in range(rolling.CLICKS // ROUNDS)])


def compared(what, ours, without):
    return what, f"{ours:.1f} ms ({ours / without:.2f} ×)", f"{without:.1f} ms", "1.2 ×", ours <= 1.2 * without


def with_and_without(measure_once, large, small, runs):
    """The two medians."""
    with_them, without = [], []
    for _ in range(runs):
        with_them.append(measure_once(large))
        with library.set_aside():
            without.append(measure_once(small))
    return statistics.median(with_them), statistics.median(without)


def launched(path):
    return launch.once(path.parent, launch.OURS, path)[0]


def widest_tables():
    ways = {
        "Reading 990 rows on `d990*1000+d100`": ("d990*1000+d100", (f"{n}001-{n}100 A" for n in range(1, 991))),
        "Refusing 990 open ranges on `1000d100`": ("1000d100", (f"{n}+ A" for n in range(1000, 1990))),
    }
    for what, (die, rows) in ways.items():
        started = time.perf_counter()
        with suppress(Refusal):
            random_tables.made("Wide", "\n".join(rows), die)
        yield what, f"{time.perf_counter() - started:.2f} s", "", "", True


def measure(folder):
    application()
    yield from widest_tables()
    (large, seconds), small = filled(folder), fight(folder)
    size = f"{PAGES:,} pages and {PICTURES} pictures"
    yield f"Importing {size} ({large.stat().st_size / 1e6:.0f} MB)", f"{seconds:.1f} s", "", "", True
    entries = sum(library.SIZES.values())
    yield f"Importing a library of {entries:,} entries", f"{library.store(folder):.1f} s", "", "", True
    yield compared("Launch with both", *with_and_without(launched, large, small, launch.RUNS))
    yield compared("A roll with both, 95th percentile", *with_and_without(roll, large, small, ROUNDS))
    for where, taken in keystrokes(large):
        yield f"The slowest keystroke in {where}", f"{taken:.0f} ms", "", "100 ms", taken < 100
    library_file.path().unlink()
