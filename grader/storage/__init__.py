"""Tables, the engine and transactions."""
