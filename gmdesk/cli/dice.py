"""`roll` and `odds`."""

import random
import re
from argparse import Namespace
from decimal import Decimal
from fractions import Fraction

from gmdesk.cli.subcommands import Commands, print_json
from rules.dice import notation, rolling
from rules.dice.faces import ProgramDice, RealDice, read_faces, told
from rules.dice.odds import odds as exact_odds

BAR = 40


def declare(commands: Commands) -> None:
    rolls, reckons = commands.add("roll", roll, campaign=False), commands.add("odds", odds, campaign=False)
    for parser in (rolls, reckons):
        parser.add_argument("expression", metavar="EXPR", nargs="+", help="dice, such as 3d6+2 or 4d6dl1")
        parser.add_argument("--json", action="store_true", help="as JSON")
    rolls.add_argument("--dice", metavar="3,5", help="the faces of real dice")


def with_negatives(arguments: list[str]) -> list[str]:
    """argparse would take '-1,0' (Fate faces) or '-1+d6' for a flag; a space in front stops it."""
    if arguments[0] not in ("roll", "odds"):
        return arguments
    return [f" {word}" if re.match(r"-(\d|\(|[dD][\d%fF])", word) else word for word in arguments]


def roll(options: Namespace) -> None:
    """make a free roll"""
    source = ProgramDice(random.random) if options.dice is None else RealDice(read_faces(options.dice))
    total, dice = rolling.roll(notation.parse(" ".join(options.expression)), source)
    source.finish()
    if options.json:
        print_json({"total": total, "faces": [die.face for die in dice]})
    else:
        print(f"{total}  ({told(dice, source.typed)})" if dice else total)


def _written(chance: Fraction) -> str:
    # Python will not turn a whole number of over 4,300 digits into text, but it will a Decimal.
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}"


def odds(options: Namespace) -> None:
    """print the exact odds of each total"""
    chances = exact_odds(notation.parse(" ".join(options.expression)))
    if options.json:
        print_json({str(total): _written(chance) for total, chance in chances.items()})
        return
    peak, at_least = max(chances.values()), Fraction(1)
    print(f"{'total':>7} {'exactly':>8} {'or more':>8}")
    for total, chance in chances.items():
        print(f"{total:>7} {float(chance):>8.2%} {float(at_least):>8.2%}  {'#' * round(BAR * chance / peak)}")
        at_least -= chance
