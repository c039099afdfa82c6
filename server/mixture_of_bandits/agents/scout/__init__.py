"""MoB Scout: a learned belief about gold, and a plan behind every first move. See docs/scout.md."""
