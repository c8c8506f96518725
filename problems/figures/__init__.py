"""Figures: `specs` says what to draw when an item is frozen, and `rendering` draws it later."""
