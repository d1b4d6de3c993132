"""`serve`: the phones without a window."""

import sys
import threading
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from gmdesk.cli.subcommands import Commands, print_change, without_qt
from gmdesk.games.registry import open_campaign, plugin_of
from gmdesk.model.campaign import Campaign
from gmdesk.storage import folders
from rules.refusal import Refusal
from rules.words import folded

if TYPE_CHECKING:
    from gmdesk.phones.hosting import Hosting

Jobs = SimpleQueue[Callable[[], None] | None]
"""For the main thread, which alone may touch the campaign. None ends them."""


def declare(commands: Commands) -> None:
    parser = commands.add("serve", serve)
    parser.add_argument("--host", metavar="ADDRESS", help="an address of this computer; usually its Wi-Fi's")
    parser.add_argument("--port", metavar="N", type=_port, help="0 picks a free one; usually the same as last time")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not '{text}'")
    return int(text)


def serve(options: Namespace) -> None:
    """serve the players' phones, and run the GM's lines from standard input until it ends"""
    from gmdesk.model.player_gateway import PlayerGateway
    from gmdesk.phones import pairing
    from gmdesk.phones.hosting import Hosting

    jobs: Jobs = SimpleQueue()
    with open_campaign(options.campaign) as campaign:
        kept = pairing.path_for(folders.data_folder(), campaign.path)
        told: set[str] = set()
        hosting: Hosting = Hosting(PlayerGateway(campaign), kept, jobs.put, lambda: _tell_of_asking(hosting, told))
        campaign.listeners += [lambda change: hosting.refresh(), print_change]
        hosting.start(options.host or _usual_address(), options.port)
        try:
            _print_address(hosting)
            for warning in plugin_of(campaign.game).warnings(campaign.game):
                print(warning, flush=True)
            threading.Thread(target=_read_lines, args=(jobs, partial(_run, campaign, hosting)), daemon=True).start()
            _work(jobs, campaign)
        finally:
            hosting.stop()


def _usual_address() -> str:
    from gmdesk.phones import addresses
    from gmdesk.window import networks

    try:
        return addresses.best_first(networks.interfaces())[0].address
    except ImportError as error:
        raise without_qt(error) from error


def _read_lines(jobs: Jobs, run: Callable[[str], None]) -> None:
    """Through a file of its own: Python cannot end while a thread is waiting on `sys.stdin`."""
    try:
        with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="surrogateescape", closefd=False) as lines:
            for line in map(str.strip, lines):
                if line and not line.startswith("#"):
                    jobs.put(partial(run, line))
    finally:
        jobs.put(None)


def _work(jobs: Jobs, campaign: Campaign) -> None:
    while True:
        try:
            # On Windows, Ctrl+C does not interrupt a wait that has no end.
            job = jobs.get(timeout=0.5)
        except Empty:
            continue
        if job is None:
            return
        try:
            job()
        except Refusal as refusal:
            print(" ".join(str(refusal).splitlines()), file=sys.stderr)
        if campaign.file.warning:
            print(campaign.file.warning, file=sys.stderr)
            campaign.file.warning = ""


def _run(campaign: Campaign, hosting: "Hosting", line: str) -> None:
    """What the Phones window has buttons for is typed here."""
    match line.lower().split():
        case ["phones"]:
            for seat in hosting.dispatcher.seats():
                asked = ", and another phone asks for it" if seat.is_asked_for else ""
                print(f"{seat.name}: {seat.state}{asked}", flush=True)
        case ["phones", "lock" | "unlock" as wanted]:
            hosting.dispatcher.lock(wanted == "lock")
            print(f"The phones are {wanted}ed.", flush=True)
        case ["phones", "new"]:
            hosting.make_new_code()
            _print_address(hosting)
        case ["phones", "free" | "accept" | "refuse" as deed, _, *_]:
            _settle(hosting, deed, line.split(maxsplit=2)[2].strip("\"'"))
        case ["phones", *_]:
            raise Refusal("Type phones, phones free, accept or refuse NAME, phones lock, phones unlock or phones new.")
        case _:
            campaign.run(line)


def _settle(hosting: "Hosting", deed: str, name: str) -> None:
    seats = [seat for seat in hosting.dispatcher.seats() if folded(seat.name).startswith(folded(name))]
    seats = [seat for seat in seats if folded(seat.name) == folded(name)] or seats
    if len(seats) != 1:
        raise Refusal(f"'{name}' does not name one character. Type phones to see the seats.")
    (seat,) = seats
    if deed == "free":
        hosting.dispatcher.free(seat.who)
        print(f"{seat.name}'s seat is free.", flush=True)
    elif not seat.is_asked_for:
        raise Refusal(f"No phone is asking for {seat.name}'s seat.")
    elif deed == "accept":
        hosting.dispatcher.accept(seat.who)
        print(f"{seat.name}'s seat has gone to the phone that asked.", flush=True)
    else:
        hosting.dispatcher.refuse(seat.who)
        print(f"{seat.name}'s seat stays where it is.", flush=True)


def _tell_of_asking(hosting: "Hosting", told: set[str]) -> None:
    asked_for = {seat.name for seat in hosting.dispatcher.seats() if seat.is_asked_for}
    for name in asked_for - told:
        print(f"A phone asks for {name}'s seat: type phones accept {name}, or phones refuse {name}.", file=sys.stderr)
    told.clear()
    told.update(asked_for)


def _print_address(hosting: "Hosting") -> None:
    print(hosting.address, flush=True)
    print(f"Or open {hosting.short_address} and type {hosting.code}.", file=sys.stderr)
