"""What a photo may be. Each limit is checked before any pixel is decoded."""

FORMATS = ("JPEG", "PNG", "WEBP")
LARGEST_PHOTO = 16 * 2**20
# A JPEG can be decoded at a fraction of its size, and the others cannot.
MOST_PIXELS = {"JPEG": 64_000_000, "other": 13_000_000}
# Larger photos are shrunk to this, so a phone need send no more.
LONG_SIDE = 2048
