"""What is measured of a statement and its evidence."""
