"""A teacher's own questions: written without Python, and drawn like any family."""
