package occm.sim.neutron;

import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.strings;
import static occm.sim.rest.Json.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import occm.sim.rest.Schema;
import occm.sim.rest.Types;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Security groups. */
final class SecurityGroups {
  private static final Schema GROUP_FIELDS =
      Resources.NAMED.editable("stateful", Types.BOOLEAN, true);
  private final Tables tables;
  private final SecurityGroupRules rules;
  private final Map<String, String> defaultByProject = new HashMap<>();

  SecurityGroups(Tables tables) {
    this.tables = tables;
    rules = new SecurityGroupRules(tables);
  }

  void register(Routes routes) {
    routes
        .on(
            "POST",
            "security-groups",
            call -> tables.groups.reply(201, create(tables.groups.body(call), call.caller())))
        .on("PUT", "security-groups/*", this::update)
        .on("DELETE", "security-groups/*", this::delete);
    rules.register(routes);
  }

  /** Needed after the groups were replaced by those of a snapshot. */
  void findDefaultGroups() {
    defaultByProject.clear();
    tables
        .groups
        .where("name", "default")
        .forEach(group -> defaultByProject.put(text(group, "project_id"), text(group, "id")));
  }

  String defaultGroupId(String projectId) {
    return defaultByProject.computeIfAbsent(
        projectId,
        _ -> {
          var owner = new Caller("neutron", projectId, true);
          var id =
              text(
                  create(object("name", "default", "description", "Default security group"), owner),
                  "id");
          for (var family : List.of("IPv4", "IPv6")) {
            rules.addRule(
                object(
                    "security_group_id",
                    id,
                    "direction",
                    "ingress",
                    "ethertype",
                    family,
                    "remote_group_id",
                    id),
                owner);
          }
          return id;
        });
  }

  private ObjectNode create(JsonNode body, Caller caller) {
    var group = tables.groups.add(tables.groups.draft(GROUP_FIELDS, body, caller));
    var egress = group.putArray("security_group_rules");
    // Neutron adds these whatever the rule quota says.
    for (var family : List.of("IPv4", "IPv6")) {
      var rule =
          SecurityGroupRules.RULE_FIELDS
              .defaults()
              .setAll(
                  group
                      .deepCopy()
                      .retain(
                          "project_id",
                          "tenant_id",
                          "tags",
                          "revision_number",
                          "created_at",
                          "updated_at"));
      egress.add(
          tables.rules.add(
              rule.setAll(
                  object(
                      "id",
                      tables.context.newId(),
                      "security_group_id",
                      text(group, "id"),
                      "direction",
                      "egress",
                      "ethertype",
                      family))));
    }
    return group;
  }

  private Reply update(Invocation call) {
    var group = tables.groups.target(call);
    var changes = tables.groups.changes(GROUP_FIELDS, call);
    if (changes.has("stateful") && !changes.path("stateful").equals(group.path("stateful"))) {
      requireUnused(text(group, "id"));
    }
    tables.groups.update(group, changes);
    return tables.groups.reply(200, group);
  }

  private Reply delete(Invocation call) {
    var group = tables.groups.target(call);
    var id = text(group, "id");
    requireUnused(id);
    if (defaultByProject.containsValue(id)) {
      throw new ApiError(
          409,
          "SecurityGroupCannotRemoveDefault",
          "Insufficient rights for removing default security group.");
    }
    tables.rules.where("remote_group_id", id).forEach(rules::removeRule);
    items(group, "security_group_rules").forEach(tables.rules::remove);
    tables.groups.remove(group);
    return Reply.empty(204);
  }

  private void requireUnused(String id) {
    if (tables.ports.all().stream()
        .anyMatch(port -> strings(port, "security_groups").contains(id))) {
      throw new ApiError(409, "SecurityGroupInUse", "Security Group " + id + " in use.");
    }
  }
}
