"""Studies of countability, each run once however many tests read it."""

from functools import cache

from cutcard.rules.files.rule_file import RuleFile, find_rule_file
from cutcard.studies.countability.best_count import CountOptions
from cutcard.studies.countability.study import countability


def game_with(game, bet, **rules):
    return RuleFile.read(find_rule_file(game), rules, [] if bet == "main" else [bet]).game


@cache
def study(game, bet, rounds=1000, penetrations=(), counter=CountOptions(), **rules):  # noqa: B008
    played = game_with(game, bet, **rules)
    return countability(played, bet, rounds=rounds, penetrations=penetrations, counter=counter)
