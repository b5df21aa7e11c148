"""The link that brings friends to a shared table."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from fastapi import Request

from cutcard.web.middleware.origins import is_loopback, own_origin

_EVERY_ADDRESS = ("0.0.0.0", "::")  # A browser takes these for its own machine.


@dataclass(frozen=True)
class Invitation:
    link: str

    @property
    def is_local(self) -> bool:
        """Whether only the machine that it is opened on can follow it."""
        parts = urlsplit(self.link)
        return is_loopback(parts.netloc.encode()) or parts.hostname in _EVERY_ADDRESS

    @property
    def qr_svg(self) -> str:
        return segno.make_qr(self.link).svg_inline(omitsize=True, light="#fff")


def invitation_to(request: Request) -> Invitation:
    """To the page that is asked for."""
    return Invitation(own_origin(request) + request.url.path)
