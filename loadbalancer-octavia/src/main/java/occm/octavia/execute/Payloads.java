package occm.octavia.execute;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occm.core.net.Cidr;
import occm.octavia.desired.ListenerSpec;
import occm.octavia.desired.MonitorSpec;
import occm.octavia.desired.PoolSpec;
import occm.octavia.step.FieldChange;
import occm.octavia.step.MemberSpec;
import occm.octavia.step.OctaviaStep;
import org.jspecify.annotations.Nullable;

/** The bodies of Octavia's requests. What is empty is left out, so that Octavia's default holds. */
final class Payloads {
  private Payloads() {}

  static Map<String, @Nullable Object> loadBalancer(OctaviaStep.CreateLoadBalancer step) {
    var site = step.site();
    return fields(
        "name",
        step.name(),
        "description",
        step.description(),
        "tags",
        step.tags(),
        "provider",
        site.provider(),
        "vip_port_id",
        site.portId(),
        "vip_subnet_id",
        site.subnetId(),
        "vip_network_id",
        site.networkId(),
        "vip_address",
        site.address(),
        "flavor_id",
        site.flavorId(),
        "availability_zone",
        site.zone(),
        "listeners",
        step.branches().stream().map(Payloads::branch).toList());
  }

  static Map<String, @Nullable Object> listener(ListenerSpec listener, List<String> tags) {
    var fields =
        fields(
            "name",
            listener.name(),
            "protocol",
            listener.protocol(),
            "protocol_port",
            listener.port(),
            "tags",
            tags,
            "connection_limit",
            listener.connectionLimit(),
            "default_tls_container_ref",
            listener.tlsRef(),
            "allowed_cidrs",
            listener.allowed().orElse(List.of()).stream().map(Cidr::toString).toList());
    if (listener.forwardedFor()) {
      fields.put("insert_headers", Map.of("X-Forwarded-For", "true"));
    }
    listener
        .timeouts()
        .ifPresent(
            timeouts ->
                fields.putAll(
                    fields(
                        "timeout_client_data",
                        timeouts.clientData(),
                        "timeout_member_data",
                        timeouts.memberData(),
                        "timeout_member_connect",
                        timeouts.memberConnect(),
                        "timeout_tcp_inspect",
                        timeouts.tcpInspect())));
    return fields;
  }

  static Map<String, @Nullable Object> pool(PoolSpec pool) {
    var fields =
        fields(
            "name",
            pool.name(),
            "protocol",
            pool.protocol(),
            "lb_algorithm",
            pool.algorithm(),
            "tags",
            pool.tags());
    if (pool.sticky()) {
      fields.put("session_persistence", Map.of("type", "SOURCE_IP"));
    }
    return fields;
  }

  static Map<String, @Nullable Object> monitor(MonitorSpec monitor) {
    var probing = monitor.probing();
    var fields =
        fields(
            "name",
            monitor.name(),
            "type",
            monitor.type(),
            "delay",
            probing.delay(),
            "timeout",
            probing.timeout(),
            "max_retries",
            probing.retries(),
            "max_retries_down",
            probing.retriesDown());
    if (monitor.isHttp()) {
      fields.putAll(
          fields(
              "http_method",
              MonitorSpec.METHOD,
              "url_path",
              MonitorSpec.PATH,
              "expected_codes",
              MonitorSpec.EXPECTED));
    }
    return fields;
  }

  static Map<String, @Nullable Object> member(MemberSpec member) {
    var fields =
        fields(
            "name",
            member.name(),
            "address",
            member.address(),
            "protocol_port",
            member.port(),
            "subnet_id",
            member.subnetId(),
            "monitor_address",
            member.monitorAddress(),
            "weight",
            member.weight(),
            "admin_state_up",
            member.enabled());
    // Octavia 2.0 refuses this field.
    if (member.backup()) {
      fields.put("backup", true);
    }
    fields.putAll(monitorPort(member));
    return fields;
  }

  /** Only a null clears it. */
  static Map<String, @Nullable Object> monitorPort(MemberSpec member) {
    var fields = fields();
    fields.put("monitor_port", member.monitorPort() == 0 ? null : member.monitorPort());
    return fields;
  }

  static Map<String, @Nullable Object> changes(List<FieldChange> changes) {
    var fields = fields();
    changes.forEach(change -> fields.put(change.field(), change.to()));
    return fields;
  }

  static Map<String, @Nullable Object> with(
      Map<String, @Nullable Object> fields, Object... namesAndValues) {
    fields.putAll(fields(namesAndValues));
    return fields;
  }

  private static Map<String, @Nullable Object> branch(OctaviaStep.Branch branch) {
    var desired = branch.listener().pool();
    var pool =
        with(pool(desired), "members", branch.members().stream().map(Payloads::member).toList());
    desired.monitor().ifPresent(monitor -> pool.put("healthmonitor", monitor(monitor)));
    return with(listener(branch.listener(), branch.tags()), "default_pool", pool);
  }

  private static Map<String, @Nullable Object> fields(Object... namesAndValues) {
    var fields = new LinkedHashMap<String, @Nullable Object>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      var value = namesAndValues[i + 1];
      if (!value.equals("") && !value.equals(List.of())) {
        fields.put(namesAndValues[i].toString(), value);
      }
    }
    return fields;
  }
}
