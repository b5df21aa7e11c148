"""Says how the counter plays, and what that comes to in money."""

from collections.abc import Iterator

from cutcard.rules.errors import listed
from cutcard.rules.game import MAIN
from cutcard.rules.money import FUN
from cutcard.studies.countability.findings import Countability


def subject(found: Countability) -> str:
    return "The main bet" if found.bet == MAIN else found.name


def amount(amount_minor: float, digits: int = 12) -> str:
    """To so many significant digits, and in no currency."""
    return FUN.figure(round(float(f"{amount_minor:.{digits}g}"))).removesuffix(".00")


def maximum(found: Countability) -> str:
    return f"the maximum of {amount(found.maximum_minor)}"


def rate(units: float, stake_minor: int) -> str:
    return f"about {amount(units * stake_minor, digits=2)} per 100 rounds"


def share(penetration: float) -> str:
    return f"{100 * penetration:.3g}%"


def signed(number: float) -> str:
    return f"{number:+g}" if number else "0"


def against(found: Countability) -> str:
    is_choosy = found.upcards and not found.by_upcard.keys() <= set(found.upcards)
    return f" against {listed(found.upcards)}" if is_choosy else ""


def counting(found: Countability) -> Iterator[str]:
    if count := found.count:
        if count.count == "running":
            yield "The trigger is a running count."
        else:
            yield "The trigger is a true count: the running count over the decks not yet seen."
            if found.game.removed_ranks:
                yield f"A deck is {len(found.game.deck)} cards."
        if count.start:
            yield f"The running count starts each shoe at {count.start:+}."
    if upcards := against(found):
        yield f"The bet is made only{upcards}."
