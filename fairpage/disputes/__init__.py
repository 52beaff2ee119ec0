"""What a dispute needs beyond the verdict: luck, hints, and the player's own words and files."""
