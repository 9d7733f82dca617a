"""aiosqlite keeps each connection in a thread, and a browser has none to give."""

raise ImportError(
    "AsyncSqliteSaver and SqliteStore do not work in a browser. Use SqliteSaver and InMemoryStore."
)
