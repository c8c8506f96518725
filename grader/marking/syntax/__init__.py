"""From typed text to a formula: normalise it, pick out the term that counts, and parse that."""
