"""A module for each subcommand of `ravine`, holding its `command`."""
