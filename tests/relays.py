"""Relays between a server and its stores. They count its calls, and can break the Nth."""

import contextlib
import http.client
import http.server
import re
import socket
import socketserver
import threading


class Tripwire:
    """Runs an action at the Nth call, or at the first call that matches a pattern.

    The action may return a list of fates: one for that call, and one for each of the calls after it.
    """

    def __init__(self):
        self._lock = threading.Lock()
        self.arm(None, None)

    def arm(self, nth, action):
        with self._lock:
            self.calls = 0
            self.tripped = False
            self._nth, self._action = nth, action
            self._failures = []

    def disarm(self):
        """Waits for an action that is under way, and says whether there was one."""
        with self._lock:
            self._nth, self._failures = None, []
            return self.tripped

    def fate(self, call=""):
        """What to do with a call: 'refuse' it, 'lose' its answer, 'cut' the answer short, or None to pass it on."""
        with self._lock:
            self.calls += 1
            if re.match(self._nth, call) if isinstance(self._nth, str) else self.calls == self._nth:
                self._nth, self.tripped = None, True
                self._failures = list(self._action() or ())
            return self._failures.pop(0) if self._failures else None


class _Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, handler, target):
        super().__init__(("127.0.0.1", 0), handler)
        self.port = self.server_address[1]
        self.target = target
        self.tripwire = Tripwire()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request, client_address):
        """Logs nothing, since these tests break connections on purpose."""


class S3Relay(_Relay):
    def __init__(self, target):
        super().__init__(_S3Call, target)
        self.reads = []


class _S3Call(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.store = http.client.HTTPConnection("127.0.0.1", self.server.target)

    def finish(self):
        self.store.close()
        super().finish()

    def relay(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fate = self.server.tripwire.fate(f"{self.command} {self.path}")
        if fate == "refuse":
            return self.answer(500, [("Content-Length", "0")], b"")
        self.store.request(self.command, self.path, sent or None, dict(self.headers))
        reply = self.store.getresponse()
        body = reply.read()
        if self.command == "GET":
            self.server.reads.append((self.path, self.headers.get("Range"), len(body)))
        self.close_connection = fate is not None
        if fate == "lose" or (fate == "cut" and not body):
            return None
        headers = [header for header in reply.getheaders() if header[0].lower() != "transfer-encoding"]
        if reply.chunked:
            headers.append(("Content-Length", str(len(body))))
        return self.answer(reply.status, headers, body[: len(body) // 2] if fate else body)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = relay

    def answer(self, status, headers, body):
        self.send_response_only(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)


class DatabaseRelay(_Relay):
    def __init__(self, target):
        super().__init__(_DatabaseConnection, target)


class _DatabaseConnection(socketserver.BaseRequestHandler):
    """Counts each read from the JDBC driver as one call, since the driver sends a request and then waits."""

    def handle(self):
        self.losing = False
        with socket.create_connection(("127.0.0.1", self.server.target)) as database:
            for end in (database, self.request):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self.answer, args=(database,), daemon=True).start()
            while sent := self.request.recv(1 << 16):
                fate = self.server.tripwire.fate()
                if fate == "refuse":
                    break
                self.losing = self.losing or fate is not None
                database.sendall(sent)
            database.shutdown(socket.SHUT_RDWR)

    def answer(self, database):
        with contextlib.suppress(OSError):
            while (reply := database.recv(1 << 16)) and not self.losing:
                self.request.sendall(reply)
        with contextlib.suppress(OSError):
            self.request.shutdown(socket.SHUT_RDWR)
