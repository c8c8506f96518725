"""Courses, quizzes, attempts and scores: the rules, and who may do what."""
