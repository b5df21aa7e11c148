"""Where each version's survey is kept."""

from cutcard.house.office.exposure import SURVEY
from cutcard.house.office.shelf import Shelf
from cutcard.house.schema import version_surveys

SHELF = Shelf(version_surveys.c.survey, SURVEY)
