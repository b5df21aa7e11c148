"""Small games with multiplier cards, for the maths."""

from cutcard import load_game
from cutcard.rules.multipliers import Multipliers, read_reveal


def with_multipliers(rounds, mix=(), game="classic", **rules):
    """`mix` is pairs of a multiplier and its weight."""
    mix = [{"times": times, "weight": weight} for times, weight in mix]
    multipliers = Multipliers.model_validate({"mix": mix, "rounds": rounds})
    return load_game(game, rules).model_copy(update={"multipliers": multipliers})


def revealing(text, **rules):
    """The classic game with these rules and a round that can draw this reveal, and the reveal."""
    reveal = read_reveal(text)
    if not reveal:
        return load_game("classic", rules), reveal
    mix = {(str(shown.times), 1) for shown in reveal}
    return with_multipliers({"only": {"cards": len(reveal), "weight": 1}}, mix, **rules), reveal
