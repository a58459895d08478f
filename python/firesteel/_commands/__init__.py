"""The commands that stand in for Spark's own: `firesteel submit`, `firesteel shell` and `firesteel sql`."""
