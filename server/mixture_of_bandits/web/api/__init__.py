"""The requests of the arena page and the bandit lab, and the jobs that answer them."""
