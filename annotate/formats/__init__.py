"""A file a format, rows in and out. Nothing here knows of a database."""
