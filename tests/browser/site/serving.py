"""Serve a folder as GitHub Pages does: plain files under a sub-path, with no special headers."""

import gzip
import threading
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUB_PATH = "/some/course/"


@dataclass
class Site:
    folder: Path  # Set it to another folder to publish a newer site at the same address.
    url: str = ""
    sent: list[Path] = field(default_factory=list)
    times_sent: Counter[str] = field(default_factory=Counter)  # By address.

    def gzipped_megabytes(self):
        """The size of all that was sent, from a server that compresses it."""
        return sum(map(_gzipped_size, self.sent)) / 1e6

    def sent_again(self):
        return [address for address, count in self.times_sent.items() if count > 1]


@cache
def _gzipped_size(file):
    return len(gzip.compress(file.read_bytes(), compresslevel=6))


@contextmanager
def serve(folder):
    site = Site(folder)

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            self.directory = str(site.folder)
            inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "nothing"
            return super().translate_path(f"/{inside}")

        def copyfile(self, source, outputfile):
            if hasattr(source, "name"):  # A folder's listing has none.
                site.sent.append(Path(source.name))
                site.times_sent[self.path] += 1
            super().copyfile(source, outputfile)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site.url = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
