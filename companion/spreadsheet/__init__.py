"""Reading a spreadsheet of old results as a group file. docs/spreadsheets.md says what is read."""

from companion.spreadsheet.results import Results, read_results

__all__ = ["Results", "read_results"]
