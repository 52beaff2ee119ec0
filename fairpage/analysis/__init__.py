"""What is said beside a verdict: luck, hints and comparisons."""
