"""The parts of `roundhouse routes`: asking for answers, and showing them as tables and maps."""
