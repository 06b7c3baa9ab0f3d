"""RabbitMQ, the message bus of Nova, Neutron and Octavia."""

from ..layout import ETC, HOST, STATE, address, password, port, write
from ..process import Daemon, listening

TRANSPORT_URL = f"rabbit://openstack:{password('rabbitmq')}@{address('rabbitmq')}/"
CONFIG, DATA = ETC / "rabbitmq/rabbitmq.conf", STATE / "rabbitmq"
NODE = "lab@localhost"

SERVER = Daemon(
    "rabbitmq",
    ["/usr/lib/rabbitmq/bin/rabbitmq-server"],
    env={
        # Naming the node here spares us epmd, and RabbitMQ's trial binds on every interface.
        "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": (
            f"+S 1:1 +stbt u -sname {NODE} -erl_epmd_port {port('rabbitmq-distribution')}"
        ),
        # These also reach the Erlang that RabbitMQ runs each minute in order to start an epmd.
        "ERL_AFLAGS": f"-start_epmd false -kernel inet_dist_use_interface {{{HOST.replace('.', ',')}}}",
        "ERL_CRASH_DUMP_SECONDS": "0",
        "ERL_EPMD_ADDRESS": HOST,
        "ERL_EPMD_PORT": str(port("epmd")),  # nothing listens there; it keeps the node away from any other epmd
        "RABBITMQ_NODENAME": NODE,
        "RABBITMQ_DIST_PORT": str(port("rabbitmq-distribution")),
        "RABBITMQ_CONFIG_FILE": str(CONFIG),
        "RABBITMQ_CONF_ENV_FILE": str(CONFIG.with_name("no-env.conf")),
        "RABBITMQ_ENABLED_PLUGINS_FILE": str(CONFIG.with_name("no-plugins")),
        "RABBITMQ_MNESIA_BASE": str(DATA),
        "RABBITMQ_LOG_BASE": str(DATA),
        "RABBITMQ_LOGS": "-",
    },
    port_name="rabbitmq",
    banner="Server startup complete",
    probe=lambda: listening("rabbitmq"),
)
DAEMONS = [SERVER]


def up():
    write(
        CONFIG,
        f"listeners.tcp.1 = {address('rabbitmq')}\n"
        f"default_user = openstack\ndefault_pass = {password('rabbitmq')}\n"
        "collect_statistics_interval = 600000\n",
    )
    SERVER.start()
