"""The bandit lab: explore or exploit, with no board. Nothing here reads or writes files or sockets."""
