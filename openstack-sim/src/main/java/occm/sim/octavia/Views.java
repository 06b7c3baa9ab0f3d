package occm.sim.octavia;

import static occm.sim.rest.Json.array;
import static occm.sim.rest.Json.items;
import static occm.sim.rest.Json.object;

import java.util.Collection;
import java.util.List;
import occm.sim.rest.Json;
import occm.sim.rest.Reply;
import tools.jackson.databind.node.ObjectNode;

/** Resources as the API shows them. */
final class Views {
  private final OctaviaValidation validation;

  Views(OctaviaValidation validation) {
    this.validation = validation;
  }

  Reply reply(int status, Resource resource) {
    return new Reply(status, object(resource.kind.key, of(resource)));
  }

  ObjectNode of(Resource resource) {
    var view =
        resource.kind == Kind.MEMBER
            ? Kind.MEMBER.schema().defaults().setAll(resource.fields)
            : Json.shallowCopy(resource.fields);
    view.setAll(
        object(
            "project_id",
            resource.projectId(),
            "tenant_id",
            resource.projectId(),
            "provisioning_status",
            resource.status,
            "operating_status",
            operatingStatus(resource),
            "created_at",
            resource.createdAt,
            "updated_at",
            resource.updatedAt));
    view.remove(
        List.of("loadbalancer_id", "listener_id", "pool_id", "default_pool", "healthmonitor"));
    var parent = references(List.of(resource.parent()));
    return validation.known(
        view.setAll(
            switch (resource.kind) {
              case BALANCER ->
                  object(
                      "listeners",
                      references(resource.children(Kind.LISTENER)),
                      "pools",
                      references(resource.children(Kind.POOL)));
              case LISTENER -> object("loadbalancers", parent);
              case POOL ->
                  object(
                      "loadbalancers",
                      parent,
                      "listeners",
                      references(resource.listeners()),
                      "members",
                      references(resource.children(Kind.MEMBER)),
                      "healthmonitor_id",
                      resource.monitor().map(monitor -> monitor.id).orElse(null));
              case MEMBER -> object();
              case MONITOR -> object("pools", parent);
            }));
  }

  /** The answer to a create, in which pools have no monitor fields. */
  ObjectNode created(Resource balancer) {
    var view = tree(balancer);
    items(view, "pools")
        .forEach(
            pool -> pool.remove(List.of("healthmonitor", "healthmonitor_id", "loadbalancers")));
    return view;
  }

  /** With whole children in place of their IDs. */
  ObjectNode tree(Resource resource) {
    var view = of(resource);
    if (resource.kind == Kind.BALANCER) {
      view.setAll(
          object("listeners", trees(resource, Kind.LISTENER), "pools", trees(resource, Kind.POOL)));
    } else if (resource.kind == Kind.POOL) {
      view.setAll(
          object(
              "members",
              trees(resource, Kind.MEMBER),
              "healthmonitor",
              resource.monitor().map(this::of).orElse(null)));
    }
    return view;
  }

  private List<ObjectNode> trees(Resource parent, Kind kind) {
    return parent.children(kind).stream().map(this::tree).toList();
  }

  ObjectNode statuses(Resource resource) {
    var view =
        of(resource)
            .retain(
                "id",
                "name",
                "provisioning_status",
                "operating_status",
                "address",
                "protocol_port",
                "type");
    switch (resource.kind) {
      case BALANCER ->
          view.set(
              "listeners",
              array(resource.children(Kind.LISTENER).stream().map(this::statuses).toList()));
      case LISTENER ->
          view.set("pools", array(resource.defaultPool().stream().map(this::statuses).toList()))
              .remove("protocol_port");
      case POOL -> {
        view.set(
            "members", array(resource.children(Kind.MEMBER).stream().map(this::statuses).toList()));
        resource.monitor().ifPresent(monitor -> view.set("health_monitor", statuses(monitor)));
      }
      case MEMBER, MONITOR -> {}
    }
    return view;
  }

  /** No probe runs, so whatever is monitored is healthy. */
  private static String operatingStatus(Resource resource) {
    if (!resource.everActive || !resource.isUp()) {
      return resource.kind == Kind.MEMBER && resource.isUp() ? "NO_MONITOR" : "OFFLINE";
    }
    return resource.kind == Kind.MEMBER && resource.parent().monitor().isEmpty()
        ? "NO_MONITOR"
        : "ONLINE";
  }

  private static List<ObjectNode> references(Collection<Resource> resources) {
    return resources.stream().map(resource -> resource.reference).toList();
  }
}
