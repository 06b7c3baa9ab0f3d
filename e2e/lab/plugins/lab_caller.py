"""A client that stays running. Each line of input is a call in JSON, and gets one line of JSON when that call ends.

A call has id, address, port, transport (TCP, TLS or UDP) and seconds, and may have source and serverName.
With hold, it repeats its request on one connection until that fails, and is timed to its last answer.
Its result has the id, the millis that it took, and either the pod's answer or an error.
"""

import contextlib
import http.client
import json
import socket
import ssl
import sys
import threading
import time

# What is tested is the path, and each test makes its own certificates.
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname, TLS.verify_mode = False, ssl.CERT_NONE
OUTPUT = threading.Lock()
BETWEEN_HELD_REQUESTS = 0.2


def _connect(call):
    family = socket.AF_INET6 if ":" in call["address"] else socket.AF_INET
    with contextlib.ExitStack() as on_failure:
        line = socket.socket(family, socket.SOCK_DGRAM if call["transport"] == "UDP" else socket.SOCK_STREAM)
        on_failure.enter_context(line)
        line.settimeout(call["seconds"])
        if call.get("source"):
            line.bind((call["source"], 0))
        line.connect((call["address"], call["port"]))
        on_failure.pop_all()
    return TLS.wrap_socket(line, server_hostname=call.get("serverName") or None) if call["transport"] == "TLS" else line


def _get(line, connection):
    line.sendall(f"GET / HTTP/1.1\r\nHost: lab\r\nConnection: {connection}\r\n\r\n".encode())
    with http.client.HTTPResponse(line) as response:
        response.begin()
        if response.status != 200:
            raise http.client.HTTPException(f"status {response.status}")
        return response.read()


def _ask(call):
    with _connect(call) as line:
        if call["transport"] == "UDP":
            line.send(b"hello")
            return line.recv(65536)
        while call.get("hold"):
            _get(line, "keep-alive")
            call["answered"] = time.monotonic()
            time.sleep(BETWEEN_HELD_REQUESTS)
        return _get(line, "close")


def _make(call):
    began = time.monotonic()
    try:
        result = {"answer": json.loads(_ask(call))}
    except (OSError, ValueError, http.client.HTTPException) as error:
        result = {"error": f"{type(error).__name__}: {error}"}
    result["millis"] = round((call.get("answered", time.monotonic()) - began) * 1000)
    with OUTPUT:
        print(json.dumps({"id": call["id"], **result}), flush=True)


for text in sys.stdin:
    threading.Thread(target=_make, args=[json.loads(text)]).start()
