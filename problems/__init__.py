"""What to ask and what is right. No web framework and no database."""
