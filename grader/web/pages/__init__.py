"""A module for each group of pages. Its `blueprint` is found automatically."""
