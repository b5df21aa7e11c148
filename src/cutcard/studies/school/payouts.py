"""The payouts drill: one bet at an odd stake, to be paid against the clock."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from cutcard.engine.bets import Bet
from cutcard.engine.events import Reason, Settled
from cutcard.engine.state import Round
from cutcard.rules.cards import is_two_card_21
from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.rules.odds import EVEN_MONEY, Odds
from cutcard.rules.rulebook import Rulebook
from cutcard.studies.exposure.staging import play_idly
from cutcard.studies.exposure.stakes import main_bet_under
from cutcard.studies.school import settling
from cutcard.studies.school.cases import Case, Cases, has_blackjack_under_ace
from cutcard.studies.school.players import any_reveal
from cutcard.studies.school.questions import Exercise, Step, cards_and_chips
from cutcard.studies.school.seating import middle_seat, seat_players
from cutcard.studies.school.stakes import odd_stake

_TRIES = 30


def payout(cases: Cases, book: Rulebook, random: Random) -> Exercise:
    """Even money is no test, so it comes only in a game that pays nothing else."""
    for _ in range(_TRIES):
        bet, case = _any_case(cases, random)
        round = _played(cases.game, case, bet, random)
        results = [each for each in round.settlements if each.bet == bet] or round.settlements
        result = max(results, key=_takes_working_out)
        if _takes_working_out(result):
            break
    asked = settling.question_on(round, result)
    question = replace(asked, choices=(settling.TAKE, settling.PAY), detail=_terms(result))
    skill = round.game.bet_name(result.bet)
    step = Step(cards_and_chips(round), question, skill, settling.marker(round, book, result))
    return Exercise([step], (result,))


def _takes_working_out(result: Settled) -> bool:
    return result.stake > 0 and result.returned not in (0, result.stake, 2 * result.stake)


def _terms(result: Settled) -> str:
    terms = result.why
    if result.reason is Reason.BLACKJACK and not result.multiplier:
        terms += f", {Odds(Fraction(result.returned, result.stake) - 1)}"
    return f"{terms}. Pay what it wins, or take what it loses."


def _any_case(cases: Cases, random: Random) -> tuple[str, Case]:
    game = cases.game
    lines = [
        (id, p) for id, bet in game.side_bets.items() for p in bet.prizes if p.odds != EVEN_MONEY
    ]
    specials = [each for each in cases.examples if not each.side_bet]
    shares = 4, 5 * bool(lines), min(len(specials), 5), bool(game.insurance)
    match random.choices(("blackjack", "line", "special", INSURANCE), shares)[0]:
        case "line":
            id, prize = random.choice(lines)
            if found := cases.of_line(id, prize):
                return id, found
        case "special":
            return MAIN, cases.of_example(random.choice(specials), random)
        case "insurance":
            return INSURANCE, Case(cases.dealer(random, has_blackjack_under_ace))
    return MAIN, Case(cases.dealer(random, lambda d: not is_two_card_21(d)), has_blackjack=True)


def _played(game: Game, case: Case, bet: str, random: Random) -> Round:
    seat, main, sides = middle_seat(game), odd_stake(game, MAIN, random), []
    if bet in game.side_bets:
        stake = odd_stake(game, bet, random)
        sides = [Bet(bet, stake, seat if game.side_bets[bet].per == "seat" else None)]
        main = max(main, main_bet_under(game, bet, stake))
    shoe = seat_players(game, case, [seat], seat, random).shoe
    reveal = any_reveal(game, random) if case.reveal is None else case.reveal
    bets, moves = [Bet(MAIN, main, seat), *sides], case.seat.moves if case.seat else ()
    return play_idly(game, bets, shoe, reveal, moves, insures=bet == INSURANCE)[0]
