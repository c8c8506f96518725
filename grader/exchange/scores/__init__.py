"""Scores as files: for a spreadsheet, or for an LMS to import."""
