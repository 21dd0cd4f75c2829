"""The turn engine of Civilization: A New Dawn with Terra Incognita."""
