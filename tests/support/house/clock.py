"""The house's clock, stopped so that a test can move it."""

from datetime import UTC, datetime, timedelta

from cutcard.house.storage import schema


class Clock:
    fromisoformat = datetime.fromisoformat

    def __init__(self, monkeypatch):
        self.present = datetime.now(UTC)
        monkeypatch.setattr(schema, "datetime", self)

    def now(self, _zone):
        return self.present

    def move(self, **span):
        self.present += timedelta(**span)
