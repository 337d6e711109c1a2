"""The app on one phone, with no server. `pocket/` has the scripts that run it in a browser."""
