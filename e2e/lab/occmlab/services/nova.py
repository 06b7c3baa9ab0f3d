"""Nova, whole, with one compute host whose hypervisor is a fake (plugins/lab_nova.py, lab_nova_wired.py)."""

from ..layout import HOST, STOCK, TRAFFIC, ini, port, write
from ..process import once, run, together
from . import mariadb, openstack, rabbitmq
from .openstack import SERVICE_ACCOUNT, program, worker

SERVING = "Join ServiceGroup membership"  # logged by nova.service once it takes RPC calls
CONTROL_CONFIG = openstack.config_file("nova").with_name("control.conf")  # what nova-compute must not see


def _control_program(name, module):
    return [*program(name, module, "nova"), "--config-file", CONTROL_CONFIG]


API = openstack.api("nova", _control_program("nova-api", "nova.cmd.api_os_compute"))
CONDUCTOR = worker("nova-conductor", _control_program("nova-conductor", "nova.cmd.conductor"), SERVING)
SCHEDULER = worker("nova-scheduler", _control_program("nova-scheduler", "nova.cmd.scheduler"), SERVING)
COMPUTE = worker("nova-compute", program("nova-compute", "lab_nova_wired" if TRAFFIC else "lab_nova", "nova"), SERVING)
DAEMONS = [API, CONDUCTOR, SCHEDULER, COMPUTE]


def _configure():
    openstack.configure(
        "nova",
        {
            "DEFAULT": {
                "default_log_levels": "nova.service=DEBUG,oslo_policy=ERROR,stevedore=WARN",
                "my_ip": HOST,
                "state_path": openstack.data_folder("nova"),
                "enabled_apis": "osapi_compute",
                "osapi_compute_workers": 1,
                "osapi_compute_listen": HOST,
                "osapi_compute_listen_port": port("nova"),
                "compute_driver": "fake.WiredDriver" if TRAFFIC else "fake.LabDriver",
                "vif_plugging_timeout": 0,
                "vif_plugging_is_fatal": False,
                # Stay quiet when idle, and do not give the host up for dead on a busy machine.
                "report_interval": 120,
                "service_down_time": 86400,
                "update_resources_interval": 3600,
                "heal_instance_info_cache_interval": -1,
                "sync_power_state_interval": -1,
            },
            "conductor": {"workers": 1},
            "scheduler": {"workers": 1},
            "filter_scheduler": {"track_instance_changes": False},
            "neutron": SERVICE_ACCOUNT,
            "placement": SERVICE_ACCOUNT,
            "notifications": {"notification_format": "unversioned"},
            "quota": {"driver": "nova.quota.NoopQuotaDriver"},
            "vnc": {"enabled": False},
            "wsgi": {"api_paste_config": STOCK / "nova-common/api-paste.ini"},
        },
    )
    write(CONTROL_CONFIG, ini({"api_database": {"connection": mariadb.connection("nova_api")}}))


def _manage(*arguments):
    run(*_control_program("nova-manage", "nova.cmd.manage"), *arguments)


@once
def migrate():
    for database in ("nova_api", "nova_cell0", "nova"):
        mariadb.create(database)
    _manage("api_db", "sync")
    _manage("cell_v2", "map_cell0", "--database_connection", mariadb.connection("nova_cell0"))
    _manage("cell_v2", "create_cell", "--name", "cell1", "--transport-url", rabbitmq.TRANSPORT_URL)
    _manage("db", "sync")


@once
def map_host():
    _manage("cell_v2", "discover_hosts", "--strict")


def prepare():
    _configure()
    migrate()


def up():
    together([API.start, CONDUCTOR.start, SCHEDULER.start])
    COMPUTE.start()
    map_host()
