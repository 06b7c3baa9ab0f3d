"""The files and variables through which clients find the lab."""

import shlex

from . import seed
from .layout import AUTH_URL, LAB, REGION, TOOLS, ini, password, write

FILES = [
    "kubeconfig",
    "ids.json",
    "cloud.conf",
    "cloud-appcred.conf",
    "cloud-trust.conf",
    "clouds.yaml",
    "openrc",
    "admin-openrc",
]


def _exports(variables):
    return "".join(f"export {name}={shlex.quote(str(value))}\n" for name, value in variables.items())


def _openrc(user):
    return _exports(
        {
            "OS_AUTH_URL": AUTH_URL,
            "OS_IDENTITY_API_VERSION": 3,
            "OS_REGION_NAME": REGION,
            "OS_USERNAME": user,
            "OS_PASSWORD": password(user),
            "OS_PROJECT_NAME": user,
            "OS_USER_DOMAIN_NAME": "Default",
            "OS_PROJECT_DOMAIN_NAME": "Default",
        }
    )


def _cloud_conf(login):
    ids = seed.ids()
    return ini(
        {
            "Global": {"auth-url": AUTH_URL, **login, "region": REGION},
            "LoadBalancer": {"subnet-id": ids["private_subnet_id"], "floating-network-id": ids["public_network_id"]},
        }
    )


def write_files():
    ids = seed.ids()
    write(
        LAB / "cloud.conf",
        _cloud_conf(
            {"username": "demo", "password": password("demo"), "tenant-name": "demo", "domain-name": "Default"}
        ),
    )
    write(
        LAB / "cloud-appcred.conf",
        _cloud_conf(
            {
                "application-credential-id": ids["application_credential_id"],
                "application-credential-secret": password("application"),
            }
        ),
    )
    write(
        LAB / "cloud-trust.conf",
        _cloud_conf({"user-id": ids["trustee_user_id"], "password": password("trustee"), "trust-id": ids["trust_id"]}),
    )
    write(LAB / "openrc", _openrc("demo"))
    write(LAB / "admin-openrc", _openrc("admin"))
    write(
        LAB / "clouds.yaml",
        f"""\
clouds:
  lab:
    region_name: {REGION}
    identity_api_version: 3
    auth:
      auth_url: {AUTH_URL}
      username: demo
      password: {password("demo")}
      project_name: demo
      user_domain_name: Default
      project_domain_name: Default
""",
    )


def print_exports():
    """prints shell exports: eval "$(lab env)\""""
    paths = {"LAB_DIR": LAB, "KUBECONFIG": LAB / "kubeconfig", "OCCM_METADATA_URL": f"{AUTH_URL}/no-metadata"}
    print(_exports(paths) + _openrc("demo") + f'export PATH={shlex.quote(str(TOOLS / "bin"))}:"$PATH"')
