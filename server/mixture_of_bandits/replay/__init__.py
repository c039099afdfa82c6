"""One episode to take away: in a notebook, as a page that stands alone, or as a GIF."""
