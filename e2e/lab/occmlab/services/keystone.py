"""Keystone, with the catalogue and the account that the other services use."""

from ..layout import AUTH_URL, EPOXY, REGION, address, password, url
from ..process import once, run
from ..rest import Cloud
from ..root import inside
from . import mariadb, openstack

CONFIG, DATA = openstack.config_file("keystone"), openstack.data_folder("keystone")
CATALOGUE = {
    "nova": ("compute", "/v2.1"),
    "neutron": ("network", ""),
    "octavia": ("load-balancer", ""),
    "glance": ("image", ""),
    "placement": ("placement", ""),
    **({"barbican": ("key-manager", "")} if EPOXY else {}),
}

API = openstack.uwsgi_api(
    "keystone", "--wsgi-file=/usr/bin/keystone-wsgi-public", env={"OS_KEYSTONE_CONFIG_DIR": str(CONFIG.parent)}
)
DAEMONS = [API]


def _configure():
    openstack.configure(
        "keystone",
        {
            "cache": {"enabled": True, "backend": "dogpile.cache.memcached", "memcache_servers": address("memcached")},
            "identity": {"password_hash_rounds": 4},
            "fernet_tokens": {"key_repository": DATA / "keys"},
            "fernet_receipts": {"key_repository": DATA / "keys"},
            "credential": {"key_repository": DATA / "keys"},
        },
    )


def _manage(*arguments):
    run(*inside("keystone-manage", "--config-file", CONFIG, *arguments))


@once
def migrate():
    mariadb.create("keystone")
    _manage("db_sync")
    _manage("fernet_setup", "--keystone-user", "root", "--keystone-group", "root")
    _manage(
        "bootstrap",
        "--bootstrap-password",
        password("admin"),
        "--bootstrap-region-id",
        REGION,
        *(f"--bootstrap-{interface}-url={AUTH_URL}" for interface in ("public", "internal", "admin")),
    )


def add_user(admin, name, roles=()):
    """Makes the user and, if it has roles, a project of the same name for them."""
    user = admin.keystone.ensure("users", name, domain_id="default", password=password(name))
    for role in roles:
        project = admin.keystone.ensure("projects", name, domain_id="default")
        role_id = admin.keystone.ensure("roles", role)["id"]
        admin.keystone("PUT", f"projects/{project['id']}/users/{user['id']}/roles/{role_id}")
    return user


@once
def register_services():
    admin = Cloud("admin")
    add_user(admin, "service", ["admin", "service"])
    for name, (kind, suffix) in CATALOGUE.items():
        service_id = admin.keystone.ensure("services", name, type=kind)["id"]
        for interface in ("public", "internal"):
            if not admin.keystone.list(f"endpoints?service_id={service_id}&interface={interface}"):
                admin.keystone(
                    "POST",
                    "endpoints",
                    {
                        "endpoint": {
                            "service_id": service_id,
                            "interface": interface,
                            "region_id": REGION,
                            "url": url(name) + suffix,
                        }
                    },
                )


def prepare():
    _configure()
    migrate()


def up():
    API.start()
    register_services()
