package occm.sim.neutron;

import static occm.sim.rest.Json.array;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;
import static occm.sim.rest.Json.text;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import occm.sim.model.CloudContext;
import occm.sim.rest.ApiError;
import occm.sim.rest.Caller;
import occm.sim.rest.Invocation;
import occm.sim.rest.Json;
import occm.sim.rest.Reply;
import occm.sim.rest.Routes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The networking API, and what Nova and Octavia ask of it. */
public final class Neutron {
  private static final List<String> EXTENSIONS =
      List.of(
          "allowed-address-pairs",
          "external-net",
          "extraroute",
          "extraroute-atomic",
          "filter-validation",
          "pagination",
          "port-security",
          "port-security-groups-filtering",
          "project-id",
          "quota_details",
          "quotas",
          "revision-if-match",
          "router",
          "security-group",
          "standard-attr-description",
          "standard-attr-revisions",
          "standard-attr-tag",
          "standard-attr-timestamp",
          "stateful-security-group",
          "subnet-external-network",
          "trunk",
          "trunk-details");

  private final Tables tables;
  private final Ports ports;
  private final SecurityGroups groups;
  private final Routes routes = new Routes();

  public Neutron(CloudContext context) {
    tables = new Tables(context);
    groups = new SecurityGroups(tables);
    ports = new Ports(tables, groups);
    var routers = new Routers(tables, ports);
    for (var kind : tables.all()) {
      routes.on("GET", kind.path(), kind::list).on("GET", kind.path() + "/*", kind::show);
      new Tags(kind, tables.validation).register(routes);
    }
    groups.register(routes);
    ports.register(routes);
    routers.register(routes);
    new Networks(tables).register(routes);
    new Trunks(tables).register(routes);
    new FloatingIps(tables, ports, routers).register(routes);
    routes
        .on("GET", "extensions", _ -> Reply.ok("extensions", extensions().toList()))
        .on("GET", "extensions/*", this::extension)
        .on("GET", "quotas/*", call -> quotas(call, false))
        .on("GET", "quotas/*/default", call -> quotas(call, false))
        .on("GET", "quotas/*/details", call -> quotas(call, true));
  }

  public static Reply versions(String root) {
    return Reply.ok(
        "versions",
        List.of(
            object(
                "id",
                "v2.0",
                "status",
                "CURRENT",
                "links",
                List.of(object("rel", "self", "href", root + "/")))));
  }

  public Reply serve(Invocation call) {
    if (call.path().startsWith("security-group")) {
      tables.validation.require("security-group");
    }
    if (call.path().startsWith("floatingips") || call.path().startsWith("routers")) {
      tables.validation.require("router");
    }
    return routes.serve(call);
  }

  /** Gives a project the default security group, as its first call would. */
  public void ensureDefaultSecurityGroup(String projectId) {
    groups.defaultGroupId(projectId);
  }

  public ObjectNode network(String id, Caller caller) {
    return tables.networks.get(id, caller);
  }

  public ObjectNode subnet(String id, Caller caller) {
    return tables.subnets.get(id, caller);
  }

  public List<ObjectNode> subnetsOf(String networkId) {
    return tables.subnetsOf(networkId);
  }

  public ObjectNode port(String id, Caller caller) {
    return tables.ports.get(id, caller);
  }

  public ObjectNode securityGroup(String id, Caller caller) {
    return tables.groups.get(id, caller);
  }

  public Collection<ObjectNode> ports() {
    return tables.ports.all();
  }

  public List<ObjectNode> portsOf(String deviceId) {
    return tables.ports.where("device_id", deviceId);
  }

  public Collection<ObjectNode> floatingIps() {
    return tables.floatingIps.all();
  }

  public Fabric fabric() {
    return new Fabric(tables);
  }

  public ObjectNode createPort(JsonNode fields, Caller caller) {
    return ports.create(fields, caller);
  }

  public void updatePort(ObjectNode port, ObjectNode changes) {
    tables.ports.update(port, changes);
  }

  public void deletePort(JsonNode port) {
    ports.remove(port);
  }

  public void restore(JsonNode snapshot) {
    tables.ports.all().forEach(tables.allocations::release);
    for (var kind : tables.all()) {
      kind.all().clear();
      items(snapshot, kind.plural()).forEach(kind::add);
    }
    tables.ports.all().forEach(tables.allocations::take);
    groups.findDefaultGroups();
  }

  public ObjectNode snapshot() {
    var snapshot = object();
    tables.all().forEach(kind -> snapshot.set(kind.plural(), array(kind.all())));
    return snapshot;
  }

  private Stream<ObjectNode> extensions() {
    return EXTENSIONS.stream()
        .filter(tables.context.settings()::extension)
        .map(alias -> object("alias", alias, "name", alias, "description", "", "links", List.of()));
  }

  private Reply extension(Invocation call) {
    var alias = call.segment(1);
    return Reply.ok(
        "extension",
        extensions()
            .filter(each -> text(each, "alias").equals(alias))
            .findFirst()
            .orElseThrow(
                () -> new ApiError(404, "Extension with alias " + alias + " does not exist")));
  }

  private Reply quotas(Invocation call, boolean details) {
    tables.validation.require(details ? "quota_details" : "quotas");
    var projectId = call.segment(1);
    if (!call.caller().mayTouch(object("project_id", projectId))) {
      throw new ApiError(
          403,
          "AdminRequired",
          "User does not have admin privileges: Only admin is authorized to access quotas for another tenant.");
    }
    var quotas = object();
    for (var kind : tables.all()) {
      int limit = tables.context.settings().quota(kind.quota());
      quotas.set(
          kind.quota().key(),
          details
              ? object(
                  "limit", limit, "used", kind.where("project_id", projectId).size(), "reserved", 0)
              : Json.of(limit));
    }
    return Reply.ok("quota", quotas);
  }
}
