"""Rosters in; gradebooks, papers and question banks out."""
