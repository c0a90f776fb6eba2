"""The Engine API on a socket of a test's own, answering as some kind of engine would."""

import json
import re
import socketserver
import threading
import uuid
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, unquote, urlsplit


class MockEngine(socketserver.ThreadingUnixStreamServer):
    """Runs nothing. It records each request, and proves only what was asked."""

    daemon_threads = True

    def __init__(self, folder):
        super().__init__(f"{folder}/d.sock", _Handler)
        self.host = f"unix://{folder}/d.sock"
        self.component = "Engine"
        self.info = {
            "ID": "one",
            "Name": "box",
            "ServerVersion": "27.5.1",
            "Architecture": "x86_64",
            "Driver": "overlay2",
            "DockerRootDir": str(folder),
            "Runtimes": {"runc": {}},
            "DefaultRuntime": "runc",
            "NCPU": 4,
            "MemTotal": 16 * 2**30,
        }
        self.images, self.listed, self.requests = {}, [], []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def asked(self, path):
        """The headers and body of each request for this path."""
        return [(headers, body) for each, headers, body in self.requests if each == path]

    def created(self):
        return json.loads(self.asked("/containers/create")[-1][1])

    def answer(self, path, query):
        if path == "/version":
            return {"ApiVersion": "1.47", "Components": [{"Name": self.component}]}
        if path == "/info":
            return self.info | ({"ID": str(uuid.uuid4())} if "Podman" in self.component else {})
        if path == "/images/json":
            return self.listed
        if found := re.fullmatch("/images/(.+)/json", path):
            return self.images.get(found[1])
        if path == "/containers/made/json":
            return {"message": "no runtime here"}
        if path == "/images/create":
            self.images[f"{query['fromImage'][0]}:{query['tag'][0]}"] = {"Id": "sha256:pulled"}
        return {"aux": {"ID": "sha256:built"}} if path == "/build" else {"Id": "made"}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        url = urlsplit(self.path)
        path = re.sub(r"^/v[\d.]+", "", unquote(url.path))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((path, self.headers, body))
        answer = self.server.answer(path, parse_qs(url.query))
        data = json.dumps({"message": "absent"} if answer is None else answer).encode()
        self.send_response(404 if answer is None else 500 if "message" in answer else 200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self.wfile.write(b"%x\r\n%s\r\n0\r\n\r\n" % (len(data), data))

    do_POST = do_PUT = do_DELETE = do_GET

    def log_message(self, *arguments):
        pass
