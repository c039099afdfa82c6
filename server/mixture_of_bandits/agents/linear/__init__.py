"""Linear Q by Fitted Q-Iteration: MoB Baseline, Knight and Global."""
