"""Joins a world to an agent, tick by tick. Nothing here reads or writes files or sockets."""
