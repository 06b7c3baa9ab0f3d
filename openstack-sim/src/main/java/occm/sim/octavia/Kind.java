package occm.sim.octavia;

import static occm.sim.rest.Json.object;

import java.util.List;
import java.util.function.Predicate;
import occm.sim.model.Quota;
import occm.sim.rest.Schema;
import occm.sim.rest.Types;
import tools.jackson.databind.JsonNode;

/** The kinds of Octavia resource, and the fields that clients may send for each. */
enum Kind {
  BALANCER("loadbalancer", "Load Balancer", "LoadBalancer", Quota.LOAD_BALANCERS),
  LISTENER("listener", "Listener", "Listener", Quota.LISTENERS),
  POOL("pool", "Pool", "Pool", Quota.POOLS),
  MEMBER("member", "Member", "Member", Quota.MEMBERS),
  MONITOR("healthmonitor", "Health Monitor", "HealthMonitor", Quota.HEALTH_MONITORS);

  private static final Predicate<JsonNode> MILLISECONDS = Types.between(0, Integer.MAX_VALUE);
  private static final Schema COMMON =
      new Schema()
          .editable("name", Types.TEXT, "")
          .editable("admin_state_up", Types.BOOLEAN, true)
          .editable("tags", Types.listOf(Types.TEXT), List.of())
          .fixed("project_id", Types.TEXT, "")
          .fixed("tenant_id", Types.TEXT, "");
  private static final Schema DESCRIBED = COMMON.editable("description", Types.TEXT, "");
  private static final Schema BALANCER_FIELDS =
      DESCRIBED
          .fixed("vip_address", Types.ADDRESS, null)
          .fixed("vip_port_id", Types.ID, null)
          .fixed("vip_subnet_id", Types.ID, null)
          .fixed("vip_network_id", Types.ID, null)
          .editable("vip_qos_policy_id", Types.ID, null)
          .editable("vip_sg_ids", Types.listOf(Types.ID), List.of())
          .fixed("provider", Types.TEXT, null)
          .fixed("flavor_id", Types.ID, null)
          .fixed("availability_zone", Types.TEXT, null)
          .fixed(
              "additional_vips",
              Types.listOf(vip -> Types.ID.test(vip.path("subnet_id"))),
              List.of())
          .fixed("listeners", Types.listOf(Types.OBJECT), List.of())
          .fixed("pools", Types.listOf(Types.OBJECT), List.of());
  private static final Schema LISTENER_FIELDS =
      DESCRIBED
          .fixed("loadbalancer_id", Types.ID, null)
          .required(
              "protocol", Types.oneOf("TCP", "UDP", "SCTP", "HTTP", "HTTPS", "TERMINATED_HTTPS"))
          .required("protocol_port", Types.PORT)
          .editable("connection_limit", Types.between(-1, Integer.MAX_VALUE), -1)
          .editable("default_pool_id", Types.ID, null)
          .fixed("default_pool", Types.OBJECT, null)
          .editable("default_tls_container_ref", Types.TEXT, null)
          .editable("sni_container_refs", Types.listOf(Types.TEXT), List.of())
          .editable("client_ca_tls_container_ref", Types.TEXT, null)
          .editable("client_authentication", Types.oneOf("NONE", "OPTIONAL", "MANDATORY"), "NONE")
          .editable("tls_versions", Types.listOf(Types.TEXT), null)
          .editable("tls_ciphers", Types.TEXT, null)
          .editable("alpn_protocols", Types.listOf(Types.TEXT), null)
          .editable(
              "insert_headers",
              headers -> headers.isObject() && headers.valueStream().allMatch(Types.TEXT),
              object())
          .editable("timeout_client_data", MILLISECONDS, 50_000)
          .editable("timeout_member_connect", MILLISECONDS, 5000)
          .editable("timeout_member_data", MILLISECONDS, 50_000)
          .editable("timeout_tcp_inspect", MILLISECONDS, 0)
          .editable("allowed_cidrs", Types.listOf(Types.RANGE), null)
          .fixed("l7policies", JsonNode::isEmpty, List.of());
  private static final Schema POOL_FIELDS =
      DESCRIBED
          .fixed("loadbalancer_id", Types.ID, null)
          .fixed("listener_id", Types.ID, null)
          .required(
              "protocol", Types.oneOf("TCP", "UDP", "SCTP", "HTTP", "HTTPS", "PROXY", "PROXYV2"))
          .requiredEditable(
              "lb_algorithm",
              Types.oneOf("ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT"))
          .editable(
              "session_persistence",
              value ->
                  Types.oneOf("SOURCE_IP", "HTTP_COOKIE", "APP_COOKIE").test(value.path("type")),
              null)
          .editable("tls_enabled", Types.BOOLEAN, false)
          .editable("ca_tls_container_ref", Types.TEXT, null)
          .editable("alpn_protocols", Types.listOf(Types.TEXT), null)
          .fixed("members", Types.listOf(Types.OBJECT), List.of())
          .fixed("healthmonitor", Types.OBJECT, null);
  private static final Schema MEMBER_FIELDS =
      COMMON
          .required("address", Types.ADDRESS)
          .required("protocol_port", Types.PORT)
          .fixed("subnet_id", Types.ID, null)
          .editable("weight", Types.between(0, 256), 1)
          .editable("backup", Types.BOOLEAN, false)
          .editable("monitor_address", Types.ADDRESS, null)
          .editable("monitor_port", Types.PORT, null);
  private static final Schema MONITOR_FIELDS =
      COMMON
          .fixed("pool_id", Types.ID, null)
          .required(
              "type",
              Types.oneOf("HTTP", "HTTPS", "PING", "TCP", "TLS-HELLO", "UDP-CONNECT", "SCTP"))
          .requiredEditable("delay", Types.between(0, Integer.MAX_VALUE))
          .requiredEditable("timeout", Types.between(0, Integer.MAX_VALUE))
          .requiredEditable("max_retries", Types.between(1, 10))
          .editable("max_retries_down", Types.between(1, 10), 3)
          .editable(
              "http_method",
              Types.oneOf(
                  "GET", "HEAD", "POST", "PUT", "DELETE", "TRACE", "OPTIONS", "PATCH", "CONNECT"),
              null)
          .editable("url_path", Types.matching("/\\S*"), null)
          .editable(
              "expected_codes", Types.matching("\\d{3}(\\s*,\\s*\\d{3})*|\\d{3}-\\d{3}"), null)
          .editable("http_version", JsonNode::isNumber, null)
          .editable("domain_name", Types.TEXT, null);

  final String key;
  final String title;
  final String modelName;
  final Quota quota;

  Kind(String key, String title, String modelName, Quota quota) {
    this.key = key;
    this.title = title;
    this.modelName = modelName;
    this.quota = quota;
  }

  String plural() {
    return key + "s";
  }

  Schema schema() {
    return switch (this) {
      case BALANCER -> BALANCER_FIELDS;
      case LISTENER -> LISTENER_FIELDS;
      case POOL -> POOL_FIELDS;
      case MEMBER -> MEMBER_FIELDS;
      case MONITOR -> MONITOR_FIELDS;
    };
  }
}
