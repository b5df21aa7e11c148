from tests.support.house.fixtures import (  # noqa: F401
    admin,
    casino,
    fair_casino,
    no_studies,
    player,
    race,
)
