"""Question banks: many variants of each item, as a file that Moodle imports."""
