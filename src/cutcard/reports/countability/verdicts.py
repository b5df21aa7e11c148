"""Whether a bet can be counted, for a manager who does no maths."""

from collections.abc import Iterator
from dataclasses import dataclass

from cutcard.maths.side_bets.line_matcher import LineMatcher
from cutcard.reports.countability import phrases
from cutcard.reports.countability.advice import advice
from cutcard.reports.countability.risk import (
    LESS,
    SURE,
    Risk,
    is_blind,
    most,
    ordinary,
    risk_of,
    threat,
)
from cutcard.reports.numbers import places
from cutcard.rules.errors import listed
from cutcard.rules.game import MAIN
from cutcard.studies.countability.findings import Countability

_OFTEN = 0.1  # Above it, "one round in" a whole number is too coarse.


@dataclass(frozen=True)
class Verdict:
    risk: Risk
    headline: str
    reasons: tuple[str, ...]
    advice: tuple[str, ...]  # Any one will do.


def verdict(found: Countability) -> Verdict:
    """For the game as it is dealt, at the rule file's own limits."""
    risk = risk_of(found)
    if found.win_without_counting:
        reasons = tuple(_without_counting(found))
    elif risk is Risk.NONE:
        reasons = tuple(_if_dealt_deeper(found))
    else:
        reasons = *_winnings(found), *_missed(found, risk), _yardstick(found), *_caveats(found)
        reasons += tuple(_for_the_pit(found, risk))
    return Verdict(risk, _headline(found, risk), reasons, tuple(advice(found, risk)))


def _headline(found: Countability, risk: Risk) -> str:
    bet = phrases.subject(found)
    if found.win_without_counting:
        return f"{bet} needs no counting: it favours the player from the first round."
    if risk is Risk.NONE:
        return f"{bet} cannot be counted: the cards are shuffled every round."
    if risk is Risk.UNKNOWN:
        return f"{bet} may be countable: too few rounds were played to tell."
    if risk is Risk.LOW:
        by = " with this count" * (found.is_own_count and not found.as_dealt.perfect)
        return f"{bet} is not worth a counter's time{by}."
    if is_blind(found.as_dealt):
        needs = "a better count than this" if found.is_own_count else "more than one simple count"
        return f"{bet} can be beaten, but it takes {needs}."
    times = threat(found.as_dealt) / ordinary(found)
    size = "less than" if times < LESS else "about as much as"
    if risk is Risk.HIGH:
        size = f"about {_roughly(times):,g} times as much as"
    return f"{bet} can be counted. Stake for stake, it gives up {size} ordinary blackjack."


def _without_counting(found: Countability) -> Iterator[str]:
    weak = [name for name, (_, ev) in found.in_sight.items() if ev > 0]
    shown = "dealer's hand" if found.game.dealer_cards_face_up else "up-card"
    when = f"whenever the {shown} is {listed(weak)}" if weak else "every round"
    won = phrases.rate(found.win_without_counting, found.maximum_minor)
    yield f"From a fresh shoe, a player who bets {phrases.maximum(found)} {when} wins {won}."
    # The counter picks only up-cards, so wins less than this player who goes by both cards.
    if not (found.shuffles_every_round or (weak and found.game.dealer_cards_face_up)):
        yield from _winnings(found)
    yield _yardstick(found)


def _if_dealt_deeper(found: Countability) -> Iterator[str]:
    yield "Every round is dealt from a full shoe, so the cards already seen tell nothing."
    deepest = found.depths[-1]
    if threat(deepest):
        who, units = (
            ("a computer", most(deepest)) if is_blind(deepest) else ("a counter", threat(deepest))
        )
        yield (
            f"If {phrases.share(deepest.penetration)} of the shoe were dealt, {who} would win "
            f"{phrases.rate(units, found.maximum_minor)} at {phrases.maximum(found)}."
        )
        yield _yardstick(found)


def _winnings(found: Countability) -> Iterator[str]:
    depth, counter, stake = found.as_dealt, found.as_dealt.counter, found.maximum_minor
    dealt = f"With {phrases.share(depth.penetration)} of the shoe dealt"
    if found.shuffles_every_round:
        dealt = "Going by the cards on the table"
    if found.count is None:
        yield "No one card helps or hurts this bet, so an ordinary count has nothing to go by."
    elif not counter.made.value:
        yield f"{dealt}, the count never called for a bet."
    else:
        error = (counter.win.error or 0) * stake
        win = round((counter.win.value or 0) * stake, places(error, 0)) / stake
        often = _how_often(counter.made.value)
        yield (
            f"{dealt}, a counter bets {phrases.maximum(found)} in {often}, "
            f"and {'wins' if win >= 0 else 'loses'} {phrases.rate(abs(win), stake)} "
            f"(give or take {phrases.amount(SURE * error, digits=1)})."
        )
    if most(depth):
        at = "that stake" if counter.made.value else phrases.maximum(found)
        won = phrases.rate(most(depth), stake)
        yield f"A computer that tracked every card would win {won} at {at}."


def _how_often(chance: float) -> str:
    if chance > _OFTEN:
        return f"{chance:.0%} of rounds"
    return f"one round in {_roughly(1 / chance):,.0f}"


def _roughly(number: float) -> float:
    return float(f"{number:.2g}")


def _missed(found: Countability, risk: Risk) -> Iterator[str]:
    if not is_blind(found.as_dealt) or risk is Risk.LOW:
        return
    half = phrases.rate(threat(found.as_dealt), found.maximum_minor)
    if found.is_own_count:
        yield f"This count misses most of that. The verdict takes a better one to win half: {half}."
        return
    why = "the bet gains whenever the shoe is lopsided, as towards any one suit or rank"
    if found.by_upcard:
        why = "each up-card calls for its own"
    yield f"One count misses most of that, because {why}."
    yield f"A team can keep several counts, and the verdict takes it to win half: {half}."


def _yardstick(found: Countability) -> str:
    stake, main, usual = found.maximum_minor, found.game.limits.main.max, ordinary(found)
    at_main = (
        f", or {phrases.amount(usual * main, 2)} at {phrases.amount(main)} (the main bet's maximum)"
    )
    return (
        "For comparison, counting the main bet of an ordinary six-deck game wins "
        f"{phrases.rate(usual, stake)} at the same stake{at_main * (main != stake)}."
    )


def _for_the_pit(found: Countability, risk: Risk) -> Iterator[str]:
    if risk in (Risk.MODERATE, Risk.HIGH):
        yield "The risk is graded stake for stake: a lower maximum cuts the win, but not the grade."
    if risk is Risk.MODERATE and not found.shuffles_every_round:
        sign = "raise their bets" if found.bet == MAIN else "make this bet only"
        yield f"Watch for players who {sign} late in the shoe, as you would for any counter."


def _caveats(found: Countability) -> Iterator[str]:
    if found.bet == MAIN:
        insures = "insures and " * bool(found.game.insurance)
        yield f"In both games, a counter who also {insures}plays hands by the count wins more."
        return
    bet = found.game.side_bets[found.bet]
    cap = bet.after_deal and bet.after_deal.max_times_main_bet
    if cap and found.main_ev and found.main_ev < 0:
        cost = phrases.rate(-100 * found.main_ev / cap, found.maximum_minor)
        yield (
            "The maximum is open only to a seat with a large main bet, placed before the deal. "
            f"Placed every round, that would lose {cost}, so a counter must raise it only in good "
            "shoes, and will miss some chances."
        )
    if bet.after_deal and LineMatcher(bet).asks_seat:
        yield (
            "None of this allows for a player who looks at their own cards before betting. Some "
            "lines depend on those, so such a player may well beat the bet without counting."
        )
    if bet.after_deal and found.game.dealer_cards_face_up:
        yield "The counter here picks only up-cards. One who goes by both cards wins more."
    if bet.depends_on_play:
        yield "The counter plays the main bet at best. One who plays for this bet may win more."
    if bet.per == "seat" and found.game.seats > 1:
        yield f"All this is for one of the table's {found.game.seats} seats."
