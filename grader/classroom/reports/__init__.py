"""What a teacher learns from a class's work. Nothing here changes a mark."""
