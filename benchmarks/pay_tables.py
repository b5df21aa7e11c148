"""How long it takes to find a pay table, from a cold start: the deals are counted too."""

import time

from cutcard.rules.files.rule_file import RuleFile, load_game
from cutcard.rules.game import Game
from cutcard.studies.paytables import fit_odds


def sixty_lines() -> Game:
    """The most that a bet may have: a dealer bust, by up-card and by number of cards."""
    lines = ",\n".join(
        f'{{ name = "{up} up, {cards} cards", pays = {cards**2 - 8 + place % 3}, '
        f'when = {{ upcard = "{up}", count = {cards}, bust = true }} }}'
        for place, up in enumerate("A23456789T")
        for cards in range(3, 9)
    )
    bet = f'name = "Sixty"\nlooks_at = "dealer-hand"\nafter_deal = {{}}\nlines = [{lines}]'
    return RuleFile.parse(f"[side_bets.sixty]\n{bet}", "sixty").game


def main() -> None:
    for game in (load_game("break-the-house"), load_game("bust-bonus"), sixty_lines()):
        start = time.perf_counter()
        best, *_ = fit_odds(game, game.id, 0.06)
        seconds = time.perf_counter() - start
        print(f"{game.id}: {len(best.table.odds)} lines, edge {best.edge:.2%}, {seconds:.2f} s")


if __name__ == "__main__":
    main()
