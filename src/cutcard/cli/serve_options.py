"""The options of `cutcard serve` that guard and watch it. Each is an environment variable too."""

import ipaddress
import re
from collections.abc import Iterable
from typing import Annotated, Any

import typer

from cutcard.cli.quantities import seconds
from cutcard.rules.errors import CutcardError, quoted
from cutcard.web.settings import LogLevel


def _option(flag: str, says: str, panel: str = "Limits", **more: Any) -> Any:
    variable = f"CUTCARD_{flag.upper().replace('-', '_')}"
    return typer.Option(f"--{flag}", envvar=variable, help=says, rich_help_panel=panel, **more)


def _size(flag: str, says: str) -> Any:
    return _option(flag, says, min=1024, metavar="N")


def _rate(flag: str) -> Any:
    return _option(flag, "From one address; 0 is no limit.", min=0, metavar="N")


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
AbandonAfter = Annotated[
    int, _time("abandon-after", "Stand and pay a round left this long.", "24h")
]
KeepAnswers = Annotated[int, _time("keep-answers", "Drop a retry's answer this late.", "never")]
MaxBodyBytes = Annotated[int, _size("max-body-bytes", "Of a request.")]
MaxRuleFileBytes = Annotated[int, _size("max-rule-file-bytes", "Of an upload or a lab draft.")]
MaxNesting = Annotated[int, _option("max-nesting", "Of JSON.", min=3, max=200, metavar="N")]
RequestsPerMinute = Annotated[int, _rate("requests-per-minute")]
GuestsPerHour = Annotated[int, _rate("guests-per-hour")]
DepositsPerHour = Annotated[int, _rate("deposits-per-hour")]
TrustedProxy = Annotated[
    list[str] | None,
    _option(
        "trusted-proxy",
        "Believe X-Forwarded-For and -Proto from this address or network; repeatable.",
        "Deploying",
        metavar="IP",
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
    return tuple(map(_network, re.findall(r"[^\s,]+", " ".join(typed or ()))))


def _network(typed: str) -> str:
    try:
        return str(ipaddress.ip_network(typed, strict=False))
    except ValueError:
        raise CutcardError(
            f"--trusted-proxy {quoted(typed)} is not an address or a network, "
            "such as 127.0.0.1 or 10.0.0.0/8"
        ) from None
