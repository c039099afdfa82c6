"""The board, its rules and what a digger can sense of it. Nothing here knows any agent."""
