"""Scripts that tune, measure and film the project. They are not installed with it."""
