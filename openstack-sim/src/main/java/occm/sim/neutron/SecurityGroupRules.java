package occm.sim.neutron;

import static occm.sim.rest.Json.array;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.number;
import static occm.sim.rest.Json.removeIf;
import static occm.sim.rest.Json.text;

import java.util.ArrayList;
import java.util.Locale;
import java.util.Map;
import occm.sim.model.Addresses;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import occm.sim.rest.Schema;
import occm.sim.rest.Types;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The rules of security groups. */
final class SecurityGroupRules {
  static final Schema RULE_FIELDS =
      Resources.OWNED
          .required("security_group_id", Types.ID)
          .required("direction", Types.oneOf("ingress", "egress"))
          .fixed("ethertype", Types.oneOf("IPv4", "IPv6"), "IPv4")
          .fixed(
              "protocol", Types.matching("(?i)tcp|udp|sctp|icmp|icmpv6|ipv6-icmp|\\d{1,3}"), null)
          .fixed("port_range_min", Types.between(0, 65535), null)
          .fixed("port_range_max", Types.between(0, 65535), null)
          .fixed("remote_ip_prefix", Types.RANGE, null)
          .fixed("remote_group_id", Types.ID, null);

  private static final Map<String, String> PROTOCOL_NUMBERS =
      Map.of("icmp", "1", "tcp", "6", "udp", "17", "sctp", "132");

  private final Tables tables;

  SecurityGroupRules(Tables tables) {
    this.tables = tables;
  }

  void register(Routes routes) {
    routes
        .on("POST", "security-group-rules", this::createRules)
        .on("DELETE", "security-group-rules/*", this::deleteRule);
  }

  /** A bulk request is all or nothing. */
  private Reply createRules(Invocation call) {
    if (!call.body().has("security_group_rules")) {
      return tables.rules.reply(201, addRule(tables.rules.body(call), call.caller()));
    }
    var added = new ArrayList<ObjectNode>();
    try {
      call.body()
          .path("security_group_rules")
          .forEach(body -> added.add(addRule(body, call.caller())));
    } catch (ApiError refusal) {
      added.forEach(this::removeRule);
      throw refusal;
    }
    return Reply.created("security_group_rules", array(added));
  }

  ObjectNode addRule(JsonNode body, Caller caller) {
    var rule = tables.rules.draft(RULE_FIELDS, body, caller);
    var group = tables.groups.get(text(rule, "security_group_id"), caller);
    if (rule.hasNonNull("protocol")) {
      rule.put("protocol", text(rule, "protocol").toLowerCase(Locale.ROOT));
    }
    checkPorts(rule);
    checkRemote(rule, caller);
    for (var other : items(group, "security_group_rules")) {
      if (effect(other).equals(effect(rule))) {
        throw new ApiError(
            409,
            "SecurityGroupRuleExists",
            "Security group rule already exists. Rule id is " + text(other, "id") + ".");
      }
    }
    group.withArrayProperty("security_group_rules").add(rule);
    tables.groups.touch(group);
    return tables.rules.add(rule);
  }

  private static void checkPorts(JsonNode rule) {
    if (!rule.hasNonNull("port_range_min") && !rule.hasNonNull("port_range_max")) {
      return;
    }
    if (!rule.hasNonNull("protocol")) {
      throw new ApiError(
          400,
          "SecurityGroupProtocolRequiredWithPorts",
          "Must also specify protocol if port range is given.");
    }
    if (!text(rule, "protocol").contains("icmp")
        && (number(rule, "port_range_min") == 0
            || number(rule, "port_range_min") > number(rule, "port_range_max"))) {
      throw new ApiError(
          400,
          "SecurityGroupInvalidPortRange",
          "For TCP/UDP protocols, port_range_min must be <= port_range_max");
    }
  }

  private void checkRemote(ObjectNode rule, Caller caller) {
    var prefix = text(rule, "remote_ip_prefix");
    if (rule.hasNonNull("remote_group_id")) {
      if (!prefix.isEmpty()) {
        throw new ApiError(
            400,
            "SecurityGroupMultipleRemoteEntites",
            "Only one of remote_ip_prefix or remote_group_id or remote_address_group_id may be provided.");
      }
      tables.groups.get(text(rule, "remote_group_id"), caller);
    }
    if (!prefix.isEmpty() && !text(rule, "ethertype").equals("IPv" + Addresses.version(prefix))) {
      throw new ApiError(
          400,
          "SecurityGroupRuleParameterConflict",
          "Conflicting value ethertype " + text(rule, "ethertype") + " for CIDR " + prefix);
    }
    if (!prefix.isEmpty() && !prefix.contains("/")) {
      rule.put("remote_ip_prefix", Addresses.network(prefix));
    }
  }

  /** The fields that decide whether two rules are duplicates. A missing prefix equals a /0. */
  private static ObjectNode effect(ObjectNode rule) {
    var effect =
        Json.shallowCopy(rule)
            .retain(
                "direction",
                "ethertype",
                "protocol",
                "port_range_min",
                "port_range_max",
                "remote_ip_prefix",
                "remote_group_id");
    effect.put(
        "protocol", PROTOCOL_NUMBERS.getOrDefault(text(rule, "protocol"), text(rule, "protocol")));
    return text(rule, "remote_ip_prefix").endsWith("/0")
        ? effect.putNull("remote_ip_prefix")
        : effect;
  }

  private Reply deleteRule(Invocation call) {
    removeRule(tables.rules.target(call));
    return Reply.empty(204);
  }

  void removeRule(ObjectNode rule) {
    var group = tables.groups.get(text(rule, "security_group_id"));
    removeIf(group, "security_group_rules", rule::equals);
    tables.groups.touch(group);
    tables.rules.remove(rule);
  }
}
