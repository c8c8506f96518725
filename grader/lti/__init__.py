"""The LTI 1.3 door: launches, deep linking, registration, and calls to the platform."""
