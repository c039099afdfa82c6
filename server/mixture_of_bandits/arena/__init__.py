"""Fair comparisons: players meet the same unseen worlds over many seeds."""
