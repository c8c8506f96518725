"""A module for each group of calls. Its `blueprint` is found automatically."""
