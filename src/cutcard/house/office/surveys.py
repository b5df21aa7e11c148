"""Where each version's survey is kept."""

from cutcard.house.office.games.exposure import SURVEY
from cutcard.house.office.result_cache import Shelf
from cutcard.house.storage.schema import version_surveys

SHELF = Shelf(version_surveys.c.survey, SURVEY)
