"""Text that any page or workbook can hold."""

import re

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)
