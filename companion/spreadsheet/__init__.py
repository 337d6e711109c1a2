"""Reading a spreadsheet of old results. No database or clock."""
