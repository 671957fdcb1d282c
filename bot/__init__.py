"""All that faces people: Discord, the terminal, question sheets and the log."""
