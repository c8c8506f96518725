"""A made-up class, which works through the same functions as a real one."""
