"""The options of `cutcard serve` that guard and watch it. Each is an environment variable too."""

import ipaddress
import re
from collections.abc import Iterable
from typing import Annotated, Any

import typer

from cutcard.cli.quantities import seconds
from cutcard.house.sites.origins import origin_of
from cutcard.rules.errors import CutcardError, quoted
from cutcard.web.server.settings import (
    DEPOSITS_PER_HOUR,
    GUESTS_PER_HOUR,
    REQUESTS_PER_MINUTE,
    LogLevel,
)

_SHORTEST_TOKEN = 16


def _option(flag: str, says: str, panel: str = "Limits", **more: Any) -> Any:
    variable = f"CUTCARD_{flag.upper().replace('-', '_')}"
    return typer.Option(f"--{flag}", envvar=variable, help=says, rich_help_panel=panel, **more)


def _size(flag: str, says: str) -> Any:
    return _option(flag, says, min=1024, metavar="N")


def _rate(flag: str, usual: int) -> Any:
    says = "From one address; 0 is no limit."
    return _option(flag, says, min=0, metavar="N", show_default=str(usual))


def _time(flag: str, says: str, default: str) -> Any:
    says = f"{says} Such as 30m, 7d or never."
    return _option(flag, says, "Upkeep", parser=seconds, metavar="TIME", show_default=default)


OpenLab = Annotated[
    bool,
    typer.Option(
        "--open-lab/--no-open-lab",
        envvar="CUTCARD_OPEN_LAB",
        help="Let anyone use the designer's lab, and not only operators.",
    ),
]
WarmUp = Annotated[
    bool,
    typer.Option(
        "--warm-up/--no-warm-up",
        envvar="CUTCARD_WARM_UP",
        help="On starting, compile and solve in the background what visitors would wait for.",
    ),
]
AbandonAfter = Annotated[
    int, _time("abandon-after", "Stand and pay a round left this long.", "24h")
]
MaxBodyBytes = Annotated[int, _size("max-body-bytes", "Of a request.")]
MaxRuleFileBytes = Annotated[int, _size("max-rule-file-bytes", "Of an upload or a lab draft.")]
MaxNesting = Annotated[int, _option("max-nesting", "Of JSON.", min=3, max=200, metavar="N")]
RequestsPerMinute = Annotated[int | None, _rate("requests-per-minute", REQUESTS_PER_MINUTE)]
GuestsPerHour = Annotated[int | None, _rate("guests-per-hour", GUESTS_PER_HOUR)]
DepositsPerHour = Annotated[int | None, _rate("deposits-per-hour", DEPOSITS_PER_HOUR)]
PublicUrl = Annotated[
    list[str] | None,
    _option(
        "public-url",
        "The address that players open, such as https://cards.example; repeatable.",
        "Deploying",
        metavar="URL",
    ),
]
TrustedProxy = Annotated[
    list[str] | None,
    _option(
        "trusted-proxy",
        "Believe X-Forwarded-For and -Proto from this address or network; repeatable.",
        "Deploying",
        metavar="IP",
    ),
]
MetricsToken = Annotated[
    str | None,
    _option(
        "metrics-token",
        "Serve /metrics to whoever sends this bearer token, in place of this machine alone.",
        "Deploying",
        metavar="TOKEN",
    ),
]
Level = Annotated[
    LogLevel,
    _option("log-level", "info adds a line for each request.", "Deploying", case_sensitive=False),
]
ShutdownGrace = Annotated[
    int,
    _option(
        "shutdown-grace",
        "How long a stop waits for requests in flight.",
        "Deploying",
        min=0,
        max=3600,
        metavar="SECONDS",
    ),
]


def networks(typed: Iterable[str] | None) -> tuple[str, ...]:
    return tuple(map(_network, _each(typed)))


def origins(typed: Iterable[str] | None) -> tuple[str, ...]:
    return tuple(map(_origin, _each(typed)))


def token(typed: str | None) -> str | None:
    if typed is not None and not re.fullmatch(rf"[!-~]{{{_SHORTEST_TOKEN},}}", typed):
        raise CutcardError(
            f"--metrics-token needs at least {_SHORTEST_TOKEN} ASCII characters, and no spaces; "
            "make one with: openssl rand -hex 16"
        )
    return typed


def _each(typed: Iterable[str] | None) -> list[str]:
    return re.findall(r"[^\s,]+", " ".join(typed or ()))


def _origin(typed: str) -> str:
    if origin := origin_of(typed):
        return origin
    raise CutcardError(
        f"--public-url {quoted(typed)} must be like https://cards.example, with no path"
    )


def _network(typed: str) -> str:
    try:
        return str(ipaddress.ip_network(typed, strict=False))
    except ValueError:
        raise CutcardError(
            f"--trusted-proxy {quoted(typed)} is not an address or a network, "
            "such as 127.0.0.1 or 10.0.0.0/8"
        ) from None
