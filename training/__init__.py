"""The recipe for the nets in companion/photo/nets/. docs/photos.md describes it."""
