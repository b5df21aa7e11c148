"""The routes with which a player checks the cards. `docs/fairness.md` describes them."""

from fastapi import APIRouter, Response

from cutcard.fairness.proof import Proof
from cutcard.house.tables import proofs
from cutcard.house.tables.proofs import TableSeeds
from cutcard.rules.money import FUN
from cutcard.web.api.bodies import Word, as_json
from cutcard.web.identity import Player, TheHouse

router = APIRouter()


@router.get("/seeds")
def get_seeds(house: TheHouse, player: Player, game: Word, currency: Word = FUN.code) -> TableSeeds:
    """The commitments to the player's shoe at a table, and to their next."""
    code = house.currency(player, currency).code
    with house.database.reading() as db:
        return proofs.seeds_at(db, player, game, code)


@router.get("/rounds/{id}/proof", response_model=Proof)
def get_proof(house: TheHouse, player: Player, id: str) -> Response:
    """What `cutcard verify` reads. 409 until the round's shoe is retired."""
    with house.database.reading() as db:
        return as_json(proofs.proof_of(db, house.catalogue, player, id).as_text().encode())
