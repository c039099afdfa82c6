"""Beat the digger, and Stump the digger. The page holds the record of play, so the server keeps nothing of it."""
