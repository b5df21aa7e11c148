"""A version's returns and its survey, and the least work that compiles the kernels behind them."""

from dataclasses import replace

from cutcard.house.office.result_cache import BetReturn, Returns
from cutcard.maths.main_bet.analysis import analyse_main_bet, best_return
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import MAIN, Game
from cutcard.simulation.run import Length, Run
from cutcard.simulation.scenario import Scenario
from cutcard.studies.exposure.survey.results import Survey
from cutcard.studies.exposure.survey.run import survey_of
from cutcard.studies.side_bets.pricing import price_side_bet

_ANY_GAME = RuleFile.parse("decks = 6", "game.toml").game


def compile_analyser(_: None, work: Work) -> None:
    analyse_main_bet(_ANY_GAME, None, work)


def compile_simulator(_: None, work: Work) -> None:
    Run(Scenario(_ANY_GAME), seed=0).play(Length(rounds=1000), work)


def returns(file: tuple[str, str], work: Work) -> Returns:
    game, bets, warnings = RuleFile.parse(*file).game, {}, []
    for bet in (MAIN, *game.side_bets):
        try:
            if bet == MAIN:
                main = best_return(GameModel(game), None, _in_parts(game, work))
                bets[bet] = BetReturn(main.rtp, main.rtp_error)
                if main.ev > 0:
                    warnings.append("At best play the main bet favours the player.")
            else:
                odds = price_side_bet(game, bet)
                bets[bet] = BetReturn(odds.returns.rtp, odds.returns.ev_error)
                warnings += odds.warnings
        except CutcardError as error:
            warnings.append(f"{game.bet_name(bet)} could not be analysed: {error}.")
    return Returns(bets, warnings)


def survey(file: tuple[str, str], work: Work) -> Survey:
    game = RuleFile.parse(*file).game
    return survey_of(game, _in_parts(game, work))


def _in_parts(game: Game, work: Work) -> Work:
    """The analyser names each kind of round by its id, which means nothing to a player."""
    rounds = game.multipliers.rounds if game.multipliers else {}
    kinds = [id for id, kind in rounds.items() if kind.weight]
    words = {
        f"Solving {id}": f"Solving the main bet, part {number} of {len(kinds)}"
        for number, id in enumerate(kinds, start=1)
    }
    return replace(work, progress=lambda what, *count: work.tell(words.get(what, what), *count))
