"""In and out: files, tables and the frames of `firesteel.sql`."""
