"""Serves the folders below one root as the Hugging Face Hub serves datasets: root/NAME is lab/NAME."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


class HubStandIn(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root, self.url = root, f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name, route, rest = re.search(r"/lab/([^/]+)/(\w+)/[^/]+/?(.*)", unquote(urlsplit(self.path).path)).groups()
        folder = self.server.root / name
        if route == "resolve":
            body = (folder / rest).read_bytes()
        elif route == "tree":
            sizes = {str(file.relative_to(folder)): file.stat().st_size for file in folder.rglob("*") if file.is_file()}
            body = json.dumps([{"type": "file", "path": path, "size": size} for path, size in sizes.items()]).encode()
        else:
            body = b'{"sha": "c0ffee"}'
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
