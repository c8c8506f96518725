"""The service: marking, the classroom and its doors."""
