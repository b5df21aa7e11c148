"""What an operator can set for a server. docs/deploying.md explains each."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

# For each address. They admit a school that has only one.
REQUESTS_PER_MINUTE = 6000
GUESTS_PER_HOUR = 200
DEPOSITS_PER_HOUR = 1000


class LogLevel(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


@dataclass(frozen=True, slots=True)
class Settings:
    max_body_bytes: int = 64 * 1024
    max_rule_file_bytes: int = 512 * 1024  # The longest rule file, in any encoding.
    max_nesting: int = 32
    # 0 is no limit. None is the usual rate, which a private server spares its own machine.
    requests_per_minute: int | None = None
    guests_per_hour: int | None = None
    deposits_per_hour: int | None = None
    public_urls: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    metrics_token: str | None = field(default=None, repr=False)
    log_level: LogLevel = LogLevel.WARNING
    shutdown_grace_s: int = 20
    abandon_after_s: int = 24 * 3600  # For both, 0 is never.
    open_lab: bool = False  # Otherwise it is for operators.
    warm_up: bool = False  # `cutcard serve` turns it on, for one of its workers.
    shared_directory: Path | None = None  # Where the workers of one server keep their counts.

    @property
    def is_public(self) -> bool:
        return bool(self.public_urls or self.trusted_proxies)


DEFAULTS = Settings()
