"""What an operator can set for a server. docs/deploying.md explains each."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class LogLevel(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


@dataclass(frozen=True, slots=True)
class Settings:
    max_body_bytes: int = 64 * 1024
    max_rule_file_bytes: int = 512 * 1024  # The longest rule file, in any encoding.
    max_nesting: int = 32
    # For each address, and above what a load test from one machine sends. 0 is no limit.
    requests_per_minute: int = 300_000
    guests_per_hour: int = 20_000
    deposits_per_hour: int = 100_000
    trusted_proxies: tuple[str, ...] = ()
    log_level: LogLevel = LogLevel.WARNING
    shutdown_grace_s: int = 20
    abandon_after_s: int = 24 * 3600  # For both, 0 is never.
    keep_answers_s: int = 0  # For ever, since a repeat is promised its first answer.
    open_lab: bool = False  # Otherwise it is for operators.
    shared_directory: Path | None = None  # Where the workers of one server keep their counts.


DEFAULTS = Settings()
