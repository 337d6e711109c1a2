"""A score keeper for seven-card rummy played with real cards."""
