"""Everyone who plays, behind one interface. An agent is handed what it senses, never the board."""
