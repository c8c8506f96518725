"""The REST door onto the classroom."""
