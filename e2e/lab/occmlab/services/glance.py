"""Glance, because Nova boots only from an image that it can look up."""

from ..layout import HOST, STOCK, port
from ..process import once, run
from . import mariadb, openstack

API = openstack.api("glance", openstack.program("glance-api", "glance.cmd.api", "glance"))
DAEMONS = [API]


@once
def migrate():
    mariadb.create("glance")
    run(*openstack.program("glance-manage", "glance.cmd.manage", "glance"), "db_sync")


def prepare():
    openstack.configure(
        "glance",
        {
            "DEFAULT": {"bind_host": HOST, "bind_port": port("glance"), "workers": 0, "enabled_backends": "local:file"},
            "glance_store": {"default_backend": "local"},
            "local": {"filesystem_store_datadir": openstack.data_folder("glance") / "images"},
            "os_glance_staging_store": {"filesystem_store_datadir": openstack.data_folder("glance") / "staging"},
            "os_glance_tasks_store": {"filesystem_store_datadir": openstack.data_folder("glance") / "tasks"},
            "paste_deploy": {"flavor": "keystone", "config_file": STOCK / "glance-common/glance-api-paste.ini"},
        },
    )
    migrate()


def up():
    API.start()
