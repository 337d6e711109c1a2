"""What a photo may be. Each limit is checked before any pixel is decoded."""

FORMATS = ("JPEG", "PNG", "WEBP")
LARGEST_PHOTO = 16 * 2**20
# A camera's JPEG can be decoded at a fraction of its size. Any other picture is decoded whole.
MOST_PIXELS, MOST_PIXELS_WHOLE = 52_000_000, 13_000_000
# A progressive JPEG is decoded once for each scan, and usually has ten.
MOST_SCANS = 64
# Larger photos are shrunk to this, so a phone need send no more.
LONG_SIDE = 2048
