"""Facts into sentences, in the language of whoever is asking. It needs no Flask."""
