"""Courses that an LMS leads into: who is let in, and the scores that go back."""
