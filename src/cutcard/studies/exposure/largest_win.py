"""The most that a round can win: bounded from the rules, then shown on the engine if it can be."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from cutcard.engine.state import Round
from cutcard.maths.side_bets.analysis import SideBetOdds, analyse_side_bet
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.rules.multipliers import Reveal, hand_multiplier
from cutcard.rules.odds import EVEN_MONEY, PUSH, Odds
from cutcard.rules.side_bets import Prize, best_of
from cutcard.studies.exposure.staging import Staging, WinningRound
from cutcard.studies.exposure.stakes import largest_stake, main_bet_under, spots, times_main_bet
from cutcard.studies.exposure.winning_hands import main_wins
from cutcard.studies.exposure.winning_lines import prizes_in_reach, side_bet, staging_for, won_by

_NO_LINE = "No line can be hit"
_NO_CARDS = "The best hands, as if each had the shoe to itself"
_DOUBLED = ("", "doubled and ", "doubled twice and ", "doubled three times and ")


@dataclass(frozen=True)
class BetWin:
    bet: str
    how: str
    profit: Fraction  # Per unit of the opening bet.
    stake_minor: int  # The most that the limits allow.

    @property
    def profit_minor(self) -> int:
        return int(self.profit * self.stake_minor)


@dataclass(frozen=True)
class LargestWin:
    """For a par sheet, at the game's own limits."""

    main: BetWin
    reached_by: WinningRound | None  # Without one, `main` is only an upper bound.
    side_bets: tuple[BetWin, ...]
    table_bound_minor: int


@dataclass(frozen=True)
class Ceiling:
    """Money is in minor units."""

    how: str
    stake: int
    win: int
    upper_bound: bool  # True unless the engine has paid `win` for the cards of `example`.
    example: WinningRound | None
    example_win: int | None


class _BestLine(NamedTuple):
    name: str
    profit: Fraction
    staging: Staging | None


class MainCeiling(NamedTuple):
    """What the rules let the main bet win, whatever the limits."""

    profit: Fraction  # Per unit of the opening bet.
    how: str
    staging: Staging | None
    by_seat: frozenset[tuple[Fraction, ...]]  # For each kind of round: what each further seat adds.

    @classmethod
    def of(cls, game: Game, reveal: Reveal | None, seats: int) -> Self:
        """Over every reveal that the game can draw if `reveal` is None."""
        kinds = main_wins(game, reveal)
        most = max(wins.most for wins in kinds)
        staging = next(filter(None, (w.staging(seats) for w in kinds if w.most == most)), None)
        how = _in_words(staging.play(game, [game.step(MAIN)])[0]) if staging else _NO_CARDS
        return cls(most, how, staging, frozenset(wins.by_seat for wins in kinds))

    def table_bound(
        self, game: Game, side_profits: Mapping[str, Fraction], players: int = 1
    ) -> int:
        """Each player's limit spent on the longest odds first, as if all could come up together."""
        main, total = largest_stake(game, MAIN), game.limits.table_max * players
        sides = [(gain, _most_on_table(game, bet, players)) for bet, gain in side_profits.items()]
        return max(
            _spent(total, [*((profit, main) for profit in seats), *sides]) for seats in self.by_seat
        )


class Ceilings:
    """Searches a game's rules once, and then answers quickly for that game with any limits."""

    def __init__(self, game: Game) -> None:
        self._main = MainCeiling.of(game, None, game.seats)
        self._lines = {bet: _best_line(game, bet) for bet in game.side_bets}
        self.main_profit = self._main.profit
        self.side_profits = {bet: line.profit for bet, line in self._lines.items()}

    def round_bound(self, game: Game, players: int = 1) -> int:
        return self._main.table_bound(game, self.side_profits, players)

    def of_bets(self, game: Game) -> dict[str, Ceiling]:
        sides = {bet: self._side_bet(game, bet) for bet in game.side_bets}
        return {MAIN: self._main_bet(game), **sides}

    def _main_bet(self, game: Game) -> Ceiling:
        stake, staging = largest_stake(game, MAIN), self._main.staging
        example = staging.shown(game, [stake]) if staging and stake else None
        return _ceiling(self._main.how, stake, int(self.main_profit * stake), example, MAIN)

    def _side_bet(self, game: Game, bet: str) -> Ceiling:
        line, stake, example = self._lines[bet], largest_stake(game, bet), None
        if line.staging and stake:
            main = main_bet_under(game, bet, stake)
            example = line.staging.shown(game, [main], side_bet(game, bet, stake))
        return _ceiling(line.name, stake, int(line.profit * stake), example, bet)

    def of_round(self, game: Game, players: int = 1) -> Ceiling:
        """Its example has main bets only."""
        most, table_max = largest_stake(game, MAIN), game.limits.table_max * players
        room = (min(most, table_max - most * taken) for taken in range(game.seats))
        whole = (stake - stake % game.step(MAIN) for stake in room)
        stakes = [stake for stake in whole if stake >= game.limits.main.min]
        example = self._main.staging.shown(game, stakes) if self._main.staging and stakes else None
        seats = f"Up to {game.seats} seats" if game.seats > 1 else "One seat"
        how = f"{seats}, with the table's total on the longest odds first"
        if players > 1:
            how = f"{players} players at one table, each with limits of their own"
            every_bet = (_most_on_table(game, bet, players) for bet in (MAIN, *game.side_bets))
            table_max = min(table_max, sum(every_bet))
        return _ceiling(how, table_max, self.round_bound(game, players), example, MAIN)


def largest_win(
    game: Game,
    reveal: Reveal | None,
    side_bets: Iterable[SideBetOdds],
    unanalysed: Iterable[str] = (),
) -> LargestWin:
    """Over every reveal that the game can draw if `reveal` is None. Wins are net of the stakes."""
    ceiling = MainCeiling.of(game, reveal, seats=1)
    main = BetWin(MAIN, ceiling.how, ceiling.profit, largest_stake(game, MAIN))
    round = ceiling.staging.shown(game, [game.step(MAIN)]) if ceiling.staging else None
    analysed = {odds.id: odds for odds in side_bets} | dict.fromkeys(unanalysed)
    sides = tuple(_side_bet_win(game, bet, odds) for bet, odds in analysed.items())
    bound = ceiling.table_bound(game, {each.bet: each.profit for each in sides})
    return LargestWin(main, round, sides, bound)


def _most_on_table(game: Game, bet: str, players: int) -> int:
    most = largest_stake(game, bet) * max(spots(game, bet, game.seats), players)
    times = times_main_bet(game, bet)
    return min(most, players * game.limits.table_max * times // (times + 1)) if times else most


def _in_words(round: Round) -> str:
    """Of one seat's main bet."""
    told = []
    for settled in (each for each in round.settlements if each.bet == MAIN):
        hand = round.hands[settled.hand or 0]
        odds = Odds(Fraction(settled.returned - settled.stake, hand.bet_minor * hand.stake.whole))
        times = hand_multiplier(hand.cards, round.reveal)
        at = f" at ×{times}" if times else "" if odds == EVEN_MONEY else f" at {odds}"
        told.append(_DOUBLED[hand.stake.doubles] + (f"won{at}" if odds > PUSH else "not won"))
    hands = f"{len(told)} split hands, each" if len(told) > 1 else "One hand,"
    if len(set(told)) > 1:
        return f"{len(told)} split hands: {'; '.join(told)}{_insured(round)}"
    return f"{hands} {told[0]}{_insured(round)}"


def _insured(round: Round) -> str:
    return ", with insurance" if round.amount_on(1, INSURANCE) else ""


def _spent(left: int, offers: Iterable[tuple[Fraction, int]]) -> int:
    won = Fraction()
    for profit, most in sorted(offers, reverse=True):
        stake = min(left, most)
        left -= stake
        won += stake * profit
    return int(won)


def _ceiling(how: str, stake: int, win: int, example: WinningRound | None, bet: str) -> Ceiling:
    paid = won_by(example.net, bet) if example else None
    return Ceiling(how, stake, win, paid != win, example, paid)


def _best_line(game: Game, bet: str) -> _BestLine:
    best = _best_prize(game, bet, None)
    staging = staging_for(game, bet, best) if best else None
    if staging is None and not game.side_bets[bet].depends_on_play:
        with suppress(CutcardError):  # Too intricate to enumerate, so the bound stands.
            best = _best_prize(game, bet, analyse_side_bet(game, bet))
            staging = staging_for(game, bet, best) if best else None
    if best is None:
        return _BestLine(_NO_LINE, Fraction(), None)
    return _BestLine(f"{best.line.name}, {best.odds}", best.odds.profit, staging)


def _side_bet_win(game: Game, bet: str, odds: SideBetOdds | None) -> BetWin:
    # Such a bet's odds are for best play, and other play may hit a line that it never does.
    on_play = game.side_bets[bet].depends_on_play
    best = _best_prize(game, bet, None if on_play else odds)
    how, profit = (best.line.name, best.odds.profit) if best else (_NO_LINE, Fraction())
    is_sure = not best or staging_for(game, bet, best) if on_play else odds
    return BetWin(bet, how if is_sure else f"Upper bound: {how}", profit, largest_stake(game, bet))


def _best_prize(game: Game, bet: str, odds: SideBetOdds | None) -> Prize | None:
    """Of the lines that can be hit. Without `odds`, any may be."""
    never = {line.name for line in odds.returns.lines if not line.probability} if odds else ()
    return best_of(prize for prize in prizes_in_reach(game, bet) if prize.line.name not in never)
