"""The learners of the textbook. Each file is an ordinary agent, which `mob new --like` copies."""
