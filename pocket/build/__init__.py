"""`make pocket`."""
