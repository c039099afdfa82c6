"""The server: pages, one live game for each websocket, and jobs for the arena and the bandit lab."""
