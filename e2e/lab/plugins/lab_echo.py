"""A pod's program: lab_echo NAME PEM PORT... answers HTTP, HTTPS and UDP with a line of JSON about what reached it."""

import http.server
import ipaddress
import json
import socket
import socketserver
import ssl
import sys
import threading

NAME, PEM, *PORTS = sys.argv[1:]
PROXY_V2 = b"\r\n\r\n\0\r\nQUIT\n"
TLS_HANDSHAKE = b"\x16"
H2_PORT = 8444  # stands for a server that prefers HTTP/2, and so hangs up on HTTP/1.1 once h2 is agreed


def _tls(*protocols):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(PEM)
    context.set_alpn_protocols(protocols)
    return context


HTTP_1, PREFERS_H2 = _tls("http/1.1"), _tls("h2", "http/1.1")


def _answer(handler, **facts):
    return (
        json.dumps(
            {
                "pod": NAME,
                "port": handler.server.server_address[1],
                "peer": handler.client_address[0].removeprefix("::ffff:"),
                **facts,
            }
        ).encode()
        + b"\n"
    )


def _proxy_header(line):
    """Reads no byte beyond the header, since TLS may follow it."""
    start = line.recv(108, socket.MSG_PEEK)  # the longest header of version 1
    if start.startswith(b"PROXY "):
        return line.recv(start.index(b"\n") + 1).decode().strip()
    if not start.startswith(PROXY_V2):
        return None
    head = line.recv(16, socket.MSG_WAITALL)
    length = int.from_bytes(head[14:])
    body = line.recv(length, socket.MSG_WAITALL) if length else b""
    size = {1: 4, 2: 16}.get(head[13] >> 4, 0)  # by the address family
    ends = [ipaddress.ip_address(body[at : at + size]) for at in (0, size)] if size else []
    return " ".join(["PROXYv2", *map(str, ends)])


class Http(http.server.BaseHTTPRequestHandler):
    def setup(self):
        self.proxy, self.alpn = _proxy_header(self.request), None
        self.tls = self.request.recv(1, socket.MSG_PEEK) == TLS_HANDSHAKE
        if self.tls:
            context = PREFERS_H2 if self.server.server_address[1] == H2_PORT else HTTP_1
            self.request = context.wrap_socket(self.request, server_side=True)
            self.alpn = self.request.selected_alpn_protocol()
        super().setup()

    def handle(self):
        if self.alpn != "h2":
            super().handle()

    def finish(self):
        super().finish()
        if self.tls:  # the server knows only the socket that TLS took over
            self.request.close()

    def do_GET(self):
        body = _answer(self, proxy=self.proxy, tls=self.tls, alpn=self.alpn, path=self.path, headers=dict(self.headers))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        if self.headers["Connection"] == "keep-alive":
            self.send_header("Connection", "keep-alive")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Udp(socketserver.DatagramRequestHandler):
    def handle(self):
        self.wfile.write(_answer(self, data=self.rfile.read().decode(errors="replace")))


class TcpServer(socketserver.ThreadingTCPServer):
    address_family, allow_reuse_address, request_queue_size = socket.AF_INET6, True, 128

    def handle_error(self, *_):
        """Health checks hang up rudely."""


class UdpServer(socketserver.UDPServer):
    address_family = socket.AF_INET6


for port in map(int, PORTS):
    for server in (TcpServer(("::", port), Http), UdpServer(("::", port), Udp)):
        threading.Thread(target=server.serve_forever, args=[None]).start()
print("listening")
