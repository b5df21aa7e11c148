"""Run by the analyst as a process: a rule file in on stdin, and its survey out on stdout."""

from cutcard.house.office.games.exposure import SURVEY
from cutcard.maths.work import Work
from cutcard.studies.exposure.surveying import survey_of
from cutcard.web.office.solving import answer

if __name__ == "__main__":
    answer(lambda game: SURVEY.dump_json(survey_of(game, Work())))
