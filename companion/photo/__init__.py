"""Reading the cards in a photo, with no web, database or clock. Start at `reading.py`.

Only `limits.py` and `sights.py` are light. The rest load numpy and the nets, so import them late.
"""
