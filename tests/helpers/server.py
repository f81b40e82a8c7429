"""A static file server on loopback."""

import contextlib
import functools
import gzip
import http.server
import threading
from pathlib import Path

GZIP_LEVEL = 6  # the default of gzip and of most hosts


class SilentHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class GzipHandler(SilentHandler):
    def do_GET(self):
        path = Path(self.translate_path(self.path))
        accepts_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
        if not (accepts_gzip and path.is_file()):
            super().do_GET()
            return
        body = gzip.compress(path.read_bytes(), GZIP_LEVEL)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextlib.contextmanager
def serve_directory(directory, compressed=False):
    """Serve `directory` under a sub-path, as GitHub Pages does. Yields its URL."""
    handler_class = GzipHandler if compressed else SilentHandler
    handler = functools.partial(handler_class, directory=directory.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{directory.name}"
        finally:
            server.shutdown()
