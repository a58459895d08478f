"""What frames and series have in common, a module for each topic. A series is a table with one column."""
