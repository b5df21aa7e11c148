"""Side bets that depend on the play, priced exactly under the main bet's best play."""
