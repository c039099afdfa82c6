"""Scripts that tune and measure MoB Scout."""
