"""What the OpenStack services share: configuration, and ways to launch them."""

import signal

from .. import rest
from ..layout import AUTH_URL, ETC, REGION, STATE, address, ini, password, url, write
from ..process import Daemon
from ..root import inside
from . import mariadb, rabbitmq

SERVICE_ACCOUNT = {
    "auth_type": "password",
    "auth_url": AUTH_URL,
    "region_name": REGION,
    "username": "service",
    "password": password("service"),
    "user_domain_id": "default",
    "project_name": "service",
    "project_domain_id": "default",
}


def config_file(service):
    return ETC / service / f"{service}.conf"


def configure(service, *layers):
    """Writes the service's configuration: the common settings, overlaid with each layer of its own."""
    sections = {
        "DEFAULT": {"transport_url": rabbitmq.TRANSPORT_URL, "host": "lab", "use_stderr": True},
        "database": {"connection": mariadb.connection(service)},
        "keystone_authtoken": {
            **SERVICE_ACCOUNT,
            "www_authenticate_uri": AUTH_URL,
            "memcached_servers": address("memcached"),
            "service_token_roles_required": True,
        },
        "oslo_concurrency": {"lock_path": data_folder(service)},
        "oslo_messaging_notifications": {"driver": "noop"},
        "oslo_messaging_rabbit": {"heartbeat_timeout_threshold": 0},
    }
    data_folder(service).mkdir(exist_ok=True)
    for layer in layers:
        for name, options in layer.items():
            sections[name] = {**sections.get(name, {}), **options}
    write(config_file(service), ini(sections))


def data_folder(service):
    return STATE / service


def program(name, module, service):
    """The command line of an OpenStack console script, which Debian ships only with its service packages."""
    code = f"import sys; sys.argv = sys.argv[1:]; from {module} import main; sys.exit(main())"
    return inside("/usr/bin/python3", "-c", code, name, "--config-file", config_file(service))


def worker(name, command, banner):
    """Like the API daemons, it keeps no state of its own, so it is stopped without ceremony."""
    return Daemon(name, command, banner=banner, stop_signal=signal.SIGKILL)


def api(service, command, env=()):
    return Daemon(
        f"{service}-api",
        command,
        env=env,
        port_name=service,
        probe=lambda: rest.answers(url(service)),
        stop_signal=signal.SIGKILL,
    )


def uwsgi_api(service, *application, processes=1, env=()):
    return api(
        service,
        inside(
            "uwsgi-core",
            "--plugin=python3",
            *application,
            f"--pyargv=--config-file {config_file(service)}",
            f"--http-socket={address(service)}",
            "--master",
            f"--processes={processes}",
            "--threads=4",
            "--lazy-apps",
            "--need-app",
            "--thunder-lock",
            "--buffer-size=65535",
            "--listen=1024",
            "--post-buffering=1048576",
            "--add-header=Connection: close",  # uWSGI closes after each reply; clients must be told
        ),
        env,
    )
