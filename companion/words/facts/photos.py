"""Why a photo is refused, and how to take a better one."""

from companion.words.language import _


def photo_too_heavy(megabytes: int) -> str:
    return _("The photo is too large: the limit is {most} MB", most=megabytes)


def photo_too_many_pixels(millions: int) -> str:
    return _("The photo is too large: the limit for its kind is {most} megapixels", most=millions)


def photo_too_many_scans(most: int) -> str:
    return _("The photo is too slow to open: a JPEG may have at most {most} scans", most=most)


def not_a_photo() -> str:
    return _("This is not a JPEG, PNG or WebP picture")


def photo_damaged() -> str:
    return _("The photo is damaged or cut short")


def photo_dark() -> str:
    return _("The photo is dark. Put a light on, or use the flash")


def photo_blurred() -> str:
    return _("The photo is blurred. Hold the phone still, and tap the cards to focus")


def photo_unclear() -> str:
    return _("Many cards are hard to make out. Check them all, or take another photo from closer")


def photo_empty() -> str:
    return _("No cards were found. Lay them face up with a corner of each showing, and come closer")
