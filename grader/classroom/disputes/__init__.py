"""What a teacher does with attempts: read them, mark them by hand and mark them again."""
