"""Practice without end, mastery homework, and follow-ups on a class's mistakes."""
