"""One game: a log of entries, replayed into a standing."""
