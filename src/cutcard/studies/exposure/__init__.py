"""What a game can cost the house at some limits."""

# How long a reserve must last, and how surely. A command reads these at start-up, so this file
# imports nothing.
USUAL_ROUNDS, MOST_ROUNDS = 100_000, 10**9
USUAL_CONFIDENCE, LEAST_CONFIDENCE, MOST_CONFIDENCE = 0.99, 0.5, 0.9999
