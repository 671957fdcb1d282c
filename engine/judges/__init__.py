"""The three judges, and how they are trained, stored and scored."""
