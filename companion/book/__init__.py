"""A group's book as a value, and merging two copies of it. No database or clock."""
