"""Placement, which Nova's scheduler needs."""

from ..process import once, run
from ..root import inside
from . import mariadb, openstack

CONFIG = openstack.config_file("placement")
API = openstack.uwsgi_api(
    "placement", "--wsgi-file=/usr/bin/placement-api", env={"OS_PLACEMENT_CONFIG_DIR": str(CONFIG.parent)}
)
DAEMONS = [API]


@once
def migrate():
    mariadb.create("placement")
    run(*inside("placement-manage", "--config-file", CONFIG, "db", "sync"))


def prepare():
    openstack.configure("placement", {"placement_database": {"connection": mariadb.connection("placement")}})
    migrate()


def up():
    API.start()
