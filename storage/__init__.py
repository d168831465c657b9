"""All the SQL, behind small typed functions. One SQLite file holds everything."""
