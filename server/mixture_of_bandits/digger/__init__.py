"""The Gold Digger simulation. Nothing here reads or writes files or sockets."""
