"""The service for Civilization: A New Dawn with Terra Incognita."""
