"""The schema, opening and upgrading the database, and the bundled tile sets and words."""
