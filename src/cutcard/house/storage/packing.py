"""Packs a round's JSON to a tenth of its size. Stored rounds depend on it, so it never changes.

A round is too short for zlib to learn its words, so zlib is primed with them. Text that is not
here, such as a new event, packs less well and is just as safe.
"""

import zlib

_WORDS = (
    b'"reason":"dealer-blackjack","why":"Dealer has blackjack"'
    b'"reason":"blackjack","why":"Blackjack""reason":"tie","why":"Both have '
    b'"reason":"dealer-bust","why":"Dealer busts""reason":"higher","why":"20 beats 1'
    b'"reason":"bust","why":"Bust with 2"reason":"line","why":"Dealer stands on 1'
    b'{"seat":1,"amount":50,"type":"insurance-offered"},{"type":"peeked"},'
    b'{"seat":1,"type":"cards-gathered"},{"call":"","type":"last-call"},"type":"hand-split"'
    b'{"name":null,"cards":[{"card":"","times":"2"}],"type":"multipliers-revealed"},'
    b'{"seat":null,"bet":"dealers-pair","hand":null,"stake":100,"returned":0,"reason":"no-line",'
    b'"why":"No winning line","line":null,"players-pair","break-the-house","bust-bonus"'
    b'{"phase":"playing","finished":false,"legal":["hit","stand","double","split","no-more-bets"],'
    b'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[],"dealer":{"cards":["'
    b'"],"total":18,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["'
    b'"],"total":17,"soft":false,"multiplier":null,"stake":100,"ending":"stood","in_play":false}],'
    b'"bets":[{"bet":"main","amount":100,"seat":1}],"staked":100,"returned":0,"net":{"1/main":-100}'
    b',"events":[{"seat":1,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null'
    b'},{"seat":1,"hand":0,"card":"","count":{"total":1,"soft":false,"multiplier":null,'
    b'"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},'
    b'{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"ending":"stood",'
    b'"type":"hand-ended"},{"card":"","count":{"total":1,"soft":false,"multiplier":null,'
    b'"multiplier_cards":[]},"type":"hole-card-shown"},{"card":"","count":{"total":2,"soft":false,'
    b'"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"ending":"stood",'
    b'"type":"dealer-ended"},{"seat":1,"bet":"main","hand":0,"stake":100,"returned":0,'
    b'"reason":"lower","why":"17 loses to 1","line":null,"multiplier":null,"type":"settled",'
    b'"golden_chip":null}]}'
)
# Small tables, since to clear zlib's usual ones takes longer than to pack a round.
_PRIMED = zlib.compressobj(level=3, wbits=13, memLevel=4, zdict=_WORDS)


def pack(text: bytes) -> bytes:
    packer = _PRIMED.copy()
    return packer.compress(text) + packer.flush()


def unpack(packed: bytes) -> bytes:
    return zlib.decompressobj(zdict=_WORDS).decompress(packed)
