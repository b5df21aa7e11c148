"""The routes for a load balancer and for Prometheus."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from cutcard.web.identity import TheHouse
from cutcard.web.problems import DOCUMENTED

router = APIRouter(responses=DOCUMENTED)


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
def health(house: TheHouse) -> dict[str, bool]:
    """200 while the database answers, and 503 when it does not."""
    house.check_health()
    return {"ok": True}


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(request: Request) -> Response:
    """For Prometheus: the sum over this server's workers. It does not need the database."""
    return Response(request.app.state.metrics.as_text(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
