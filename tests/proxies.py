"""A SOCKS 5 proxy on this computer, which leads to one test server and nowhere else."""

import os
import socket
from contextlib import contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

_NO_PASSWORD = b"\5\0"


class _Relay(StreamRequestHandler):
    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(self.server.greeting)
        if self.server.greeting != _NO_PASSWORD:
            return
        self.rfile.read(10)  # the request for an IPv4 address and port
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        self.server.relayed += 1
        with socket.create_connection(self.server.target) as target:
            while (line := self.rfile.readline()).strip():
                target.sendall(line)
            target.sendall(line)
            while chunk := target.recv(1 << 16):
                self.wfile.write(chunk)


@contextmanager
def socks_proxy(server, greeting=_NO_PASSWORD):
    with ThreadingTCPServer(("127.0.0.1", 0), _Relay) as proxy:
        vars(proxy).update(target=server.server_address, greeting=greeting, relayed=0)
        proxy.address = f"127.0.0.1:{proxy.server_address[1]}"
        Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()


def use_proxy(monkeypatch, setting):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ALL_PROXY", setting)
