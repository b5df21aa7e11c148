"""Small surveys made in this process, and put where the server would put them."""

from functools import cache

from cutcard.house.office.result_cache import SURVEYS
from cutcard.maths.work import Work
from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.exposure.survey.run import survey_of

# Quick to solve. Nearly all of its risk is in one round in a thousand.
JACKPOT = """
penetration = 0
max_split_hands = 1
[multipliers.rounds]
plain = { cards = 0, weight = 999 }
rare = { cards = 1, weight = 1, times = 100 }
"""
PAIRS = """
penetration = 0
max_split_hands = 2
[side_bets.pair]
name = "Pair"
looks_at = "seat"
lines = [{ name = "Any pair", pays = "11:1", when = { same_rank = true } }]
"""
# Quick to solve, and dealt as deep as classic.
SHOE = "max_split_hands = 2"


@cache
def small_survey(source):
    return survey_of(RuleFile.parse(source, "game.toml").game, Work(), rounds=2**18)


def shelve_survey(house, game):
    rules = house.catalogue.files[game]
    with house.database.writing() as db:
        SURVEYS.store(db, rules.version, small_survey(rules.source))
