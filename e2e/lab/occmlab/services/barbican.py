"""Barbican's API, which keeps the certificates of TLS listeners in its database."""

from ..layout import STOCK, url
from ..process import ENVIRONMENT, once, run
from . import mariadb, openstack

HOME = {"HOME": str(openstack.config_file("barbican").parent)}  # it ignores --config-file, but reads ~/barbican.conf

API = openstack.uwsgi_api("barbican", f"--paste=config:{STOCK}/barbican-common/barbican-api-paste.ini", env=HOME)
DAEMONS = [API]


@once
def migrate():
    mariadb.create("barbican")
    run(
        *openstack.program("barbican-manage", "barbican.cmd.barbican_manage", "barbican"),
        "db",
        "upgrade",
        env={**ENVIRONMENT, **HOME},
    )


def prepare():
    openstack.configure("barbican", {"DEFAULT": {"host_href": url("barbican")}})
    migrate()


def up():
    API.start()
