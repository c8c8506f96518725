"""The browser's door onto the classroom."""
