"""The routes for a load balancer and for Prometheus."""

import hmac

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from cutcard.house.auth.tokens import hashed
from cutcard.rules.errors import Refusal
from cutcard.web.identity import Bearer, TheHouse
from cutcard.web.middleware.origins import is_direct
from cutcard.web.problems import DOCUMENTED

router = APIRouter(responses=DOCUMENTED)


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
def health(house: TheHouse) -> dict[str, bool]:
    """200 while the database takes reads and writes, and 503 when it does not."""
    house.health.check()
    return {"ok": True}


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(request: Request, bearer: Bearer) -> Response:
    """For Prometheus: the sum over this server's workers. It does not need the database."""
    if token := request.app.state.settings.metrics_token:
        if not (bearer and hmac.compare_digest(hashed(bearer.credentials), hashed(token))):
            raise Refusal("metrics-private", "send Authorization: Bearer with the metrics token")
    elif not is_direct(request.scope):
        sentence = "scrape 127.0.0.1 from the server's own machine, or set CUTCARD_METRICS_TOKEN"
        raise Refusal("metrics-private", sentence)
    return Response(request.app.state.metrics.as_text(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
