"""Plays a recorded round again, and says where the record parts from what its cards give."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from itertools import zip_longest

from pydantic import TypeAdapter

from cutcard.engine.bets import Bet
from cutcard.engine.events import (
    CardDealt,
    DealerCardDealt,
    Event,
    HoleCardDealt,
    HoleCardShown,
    MultipliersRevealed,
)
from cutcard.engine.golden_chip import with_golden_chips
from cutcard.engine.player import deal, play
from cutcard.engine.view import View, player_view
from cutcard.engine.void import voided
from cutcard.rules.cards import Card
from cutcard.rules.errors import quoted
from cutcard.rules.game import Game
from cutcard.rules.multipliers import Reveal

_VIEW = TypeAdapter(View)


def replay(
    game: Game,
    shuffled: tuple[tuple[Card, ...], Reveal],
    bets: Sequence[Bet],
    actions: Sequence[str],
    chip_seats: Collection[int],
    is_void: bool,
) -> View:
    """What the table must have seen. Raises `Refusal` if the round cannot have gone so."""
    round = reduce(play, actions, deal(game, bets, *shuffled))
    view = with_golden_chips(player_view(round), chip_seats)
    return voided(view) if is_void and not view.finished else view


def cards_drawn(events: Iterable[Event]) -> list[Card | None]:
    """In the order that they left the shoe. None is a hole card that was never shown."""
    drawn: list[Card | None] = []
    for event in events:
        if isinstance(event, CardDealt | DealerCardDealt):
            drawn.append(event.card)
        elif isinstance(event, HoleCardDealt):
            drawn.append(None)
        elif isinstance(event, HoleCardShown):
            drawn = [card or event.card for card in drawn]
    return drawn


def misdeal(events: Sequence[Event], shuffled: tuple[tuple[Card, ...], Reveal]) -> str | None:
    """Needs no engine, so it holds for a round that any release has played."""
    cards, reveal = shuffled
    shown = next((e.cards for e in events if isinstance(e, MultipliersRevealed)), ())
    if shown != reveal:
        return f"the reveal is {_written(shown)}, but the seeds give {_written(reveal)}"
    drawn = cards_drawn(events)
    for number, (card, due) in enumerate(zip_longest(drawn, cards[: len(drawn)]), start=1):
        if card not in (None, due):
            return f"card {number} is {card}, but the seeds give {due or 'no more cards'}"
    return None


def difference(recorded: View, replayed: View) -> str | None:
    """The first. Events come before totals, which only follow from them."""
    if recorded == replayed:
        return None
    ours, theirs = (json.loads(_VIEW.dump_json(view)) for view in (recorded, replayed))
    first = {"events": None}
    return next(differences(first | ours, first | theirs), None)


def differences(recorded: object, replayed: object, place: str = "") -> Iterator[str]:
    """Between two JSON values, each named by its path."""
    if isinstance(recorded, dict) and isinstance(replayed, dict):
        for key in recorded | replayed:
            yield from differences(recorded.get(key), replayed.get(key), f"{place}.{key}")
    elif isinstance(recorded, list) and isinstance(replayed, list):
        for index, pair in enumerate(zip_longest(recorded, replayed)):
            yield from differences(*pair, f"{place}[{index}]")
    elif recorded != replayed:
        yield f"{place.lstrip('.')} is {_shown(recorded)}, but the replay gives {_shown(replayed)}"


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return f"a {value['type']} event" if "type" in value else json.dumps(value)
    return "nothing" if value is None else quoted(value)


def _written(reveal: Reveal) -> str:
    return " ".join(f"{each.card}:{each.times}" for each in reveal) or "empty"
