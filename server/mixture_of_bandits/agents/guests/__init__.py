"""Users' own agents, in place or in a process of their own. That process never imports numba, so it starts quickly."""
