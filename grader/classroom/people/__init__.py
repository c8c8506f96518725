"""Getting students and staff into a course, finding them there, and taking them out again."""
