"""What side bets return, worked out exactly from their conditions."""
