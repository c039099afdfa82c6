"""Paint a world, press Start, and watch a reinforcement-learning agent think."""
