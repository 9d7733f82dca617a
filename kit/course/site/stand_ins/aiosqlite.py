"""aiosqlite keeps each connection in a thread, and a browser has none to give."""

from kit.text.translation import tr

raise ImportError(
    tr(
        "AsyncSqliteSaver and SqliteStore do not work in a browser. "
        "Use SqliteSaver and InMemoryStore."
    )
)
