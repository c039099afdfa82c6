"""Text in, records out, and back: boards, links, saves, traces and tables."""
