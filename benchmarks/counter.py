"""What the best seat expects at each shipped game, and what a counter wins with its cut card.

python benchmarks/counter.py [GAME ...]
"""

import sys
import time

from cutcard.maths.work import Work
from cutcard.reports.numbers import number, percent
from cutcard.rules.files.rule_file import load_game, shipped_games
from cutcard.rules.game import MAIN
from cutcard.studies.exposure.counter_wins import counter_wins
from cutcard.studies.exposure.survey.run import survey_of


def main() -> None:
    for id in sys.argv[1:] or shipped_games():
        game, started = load_game(id), time.process_time()
        survey = survey_of(game, Work())
        print(f"\n{game.id}: surveyed in {time.process_time() - started:.0f} s of CPU")
        counter, wins, fresh = survey.counter, counter_wins(game, survey), survey.theories[MAIN][""]
        assert counter
        assert wins
        print(f"  from a fresh shoe: {percent(fresh.ev, fresh.rtp_error)}")
        gains = counter.without_cut_card[-1].results[1].sum(axis=1)
        for bet, by_batch in zip([*counter.bets, "all"], [*gains, gains.sum(axis=0)], strict=True):
            error = by_batch.std(ddof=1) / len(by_batch) ** 0.5
            print(f"  gained on {bet} by the last seat: {percent(by_batch.mean(), error)}")
        if win := wins.with_cut_card:
            unit = game.limits.main.min
            print(f"  with the cut card: {number(win.win / unit, win.win_error / unit)} least bets")


if __name__ == "__main__":
    main()
