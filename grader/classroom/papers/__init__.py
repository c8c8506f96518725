"""A quiz on paper: drawing each student's paper, keeping it, and entering its marks."""
