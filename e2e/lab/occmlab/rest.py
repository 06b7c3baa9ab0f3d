"""Just enough of an HTTP client to seed and check the lab."""

import http.client
import json
import ssl
import urllib.error
import urllib.request

from . import LabError
from .layout import AUTH_URL, password, url

# No proxy, and no certificate check: the only TLS peer is the lab's own API server on loopback.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_TLS.check_hostname, _TLS.verify_mode = False, ssl.CERT_NONE
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=_TLS))


class HttpError(LabError):
    def __init__(self, status, text):
        super().__init__(f"{status} from {text[:600]}")
        self.status = status


def request(method, address, body=None, headers=(), timeout=120):
    """Returns the reply's JSON (None for any other body) and its headers."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Content-Type": "application/json", "Accept": "application/json", **dict(headers)}
    try:
        with _OPENER.open(urllib.request.Request(address, data, headers, method=method), timeout=timeout) as reply:
            text = reply.read()
            return (json.loads(text) if text.startswith(b"{") else None), reply.headers
    except urllib.error.HTTPError as error:
        raise HttpError(error.code, f"{method} {address}: {error.read().decode()}") from None


def answers(address, headers=()):
    try:
        request("GET", address, headers=headers, timeout=20)
    except HttpError as error:
        return error.status == 300  # how some services list their API versions
    except (OSError, http.client.HTTPException):
        return False
    return True


class Api:
    def __init__(self, base, headers):
        self.base, self.headers = base, headers

    def __call__(self, method, path, body=None, headers=()):
        return request(method, f"{self.base}/{path}", body, {**self.headers, **dict(headers)})[0]

    def list(self, path):
        """The items of an OpenStack collection, such as "ports?name=x"."""
        return next(
            value for key, value in self("GET", path).items() if isinstance(value, list) and not key.endswith("links")
        )

    def ensure(self, collection, name, **fields):
        """The OpenStack resource of that name, created if need be."""
        for found in self.list(collection):
            if found["name"] == name:
                return found
        kind = collection.rsplit("/", 1)[-1].removesuffix("s")
        return self("POST", collection, {kind: {"name": name, **fields}})[kind]

    def discard(self, path):
        try:
            self("DELETE", path)
        except HttpError as error:
            if error.status != 404:
                raise


class Cloud:
    """OpenStack as one user sees it, in the project of the same name."""

    def __init__(self, user="demo"):
        domain = {"id": "default"}
        body, headers = request(
            "POST",
            AUTH_URL + "/auth/tokens",
            {
                "auth": {
                    "identity": {
                        "methods": ["password"],
                        "password": {"user": {"name": user, "domain": domain, "password": password(user)}},
                    },
                    "scope": {"project": {"name": user, "domain": domain}},
                }
            },
        )
        self.user_id, self.project_id = body["token"]["user"]["id"], body["token"]["project"]["id"]
        token = {"X-Auth-Token": headers["X-Subject-Token"]}
        self.keystone = Api(AUTH_URL, token)
        self.glance = Api(url("glance") + "/v2", token)
        self.nova = Api(url("nova") + "/v2.1", {**token, "OpenStack-API-Version": "compute 2.60"})
        self.neutron = Api(url("neutron") + "/v2.0", token)
        self.octavia = Api(url("octavia") + "/v2/lbaas", token)
        self.barbican = Api(url("barbican") + "/v1", token)
