"""The compiled round.

Many shoes are played side by side, one to a lane. Each stage of a round is a short loop over the
lanes that take part in it, and reads its decisions from tables. So no branch depends on a card,
which would be mispredicted half the time, and no lane's work waits for another's.

What is left to limit the speed is stores. Cloud machines hold each load back until they know where
every earlier store goes, so a loop works out its places before the loop that stores to them. And a
store of under four bytes costs double, unless it is next to the last one.
"""
