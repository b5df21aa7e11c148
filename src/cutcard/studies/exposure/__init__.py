"""What a game can cost the house at some limits."""
