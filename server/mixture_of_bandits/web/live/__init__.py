"""The game page's websocket: one connection, its session, and the messages between them."""
