"""The rules of play and the dealer's procedure, numbered for the floor pack and the school."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cutcard.rules.game import MAIN, Game
from cutcard.rules.wording import play, procedure
from cutcard.rules.wording.side_bets import side_bet_terms
from cutcard.rules.wording.topics import Sentence
from cutcard.rules.wording.topics import Topic as Topic

_Draft = tuple[str, str | None, Iterable[Sentence]]


class Rule(NamedTuple):
    number: str  # Such as `7.3`, or `P2.1` in the procedure.
    topic: Topic
    text: str


class Chapter(NamedTuple):
    number: str
    title: str
    bet: str | None  # The bet whose pay table belongs here.
    rules: list[Rule]


class Rulebook(NamedTuple):
    chapters: list[Chapter]
    procedure: list[Chapter]

    def cite(self, *topics: Topic, side_bet: str | None = None) -> list[Rule]:
        """The rules on these topics: a side bet's own, or else the table's."""
        is_its = {side_bet} if side_bet else {None, MAIN}
        chapters = (each for each in (*self.chapters, *self.procedure) if each.bet in is_its)
        return [rule for each in chapters for rule in each.rules if rule.topic in topics]


def rulebook(game: Game) -> Rulebook:
    chapters: list[_Draft] = [
        ("The table and the cards", None, play.the_table(game)),
        ("Bets", None, play.betting(game)),
        ("The deal", None, play.the_deal(game)),
        ("Playing a hand", None, play.playing(game)),
        ("The dealer's hand", None, play.the_dealers_hand(game)),
        ("Settling the main bet", MAIN, play.settling(game)),
        *((bet.name, id, side_bet_terms(bet, game)) for id, bet in game.side_bets.items()),
    ]
    steps: list[_Draft] = [
        ("Opening the round", None, procedure.opening(game)),
        ("The players' hands", None, procedure.the_seats(game)),
        ("Your hand, and settling", None, procedure.the_finish(game)),
    ]
    return Rulebook(list(_numbered(chapters)), list(_numbered(steps, "P")))


def _numbered(drafts: Iterable[_Draft], prefix: str = "") -> Iterator[Chapter]:
    for place, (title, bet, sentences) in enumerate(drafts, start=1):
        number = f"{prefix}{place}"
        rules = [Rule(f"{number}.{n}", *each) for n, each in enumerate(sentences, start=1)]
        yield Chapter(number, title, bet, rules)
