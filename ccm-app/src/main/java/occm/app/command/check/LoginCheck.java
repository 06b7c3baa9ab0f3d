package occm.app.command.check;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import occm.app.command.access.Connections;
import occm.app.wiring.CloudAccess;
import occm.octavia.model.Capabilities;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigException;

/** Logs in, and asks each service in the catalog what it offers. */
record LoginCheck(Connections connections, Checklist list) {
  /** Throws if Keystone cannot be reached, since that says nothing about the configuration. */
  boolean run() {
    var session = connections.cloud().session();
    try {
      var login = session.connect();
      list.run(
          "login",
          check ->
              check.pass(
                  "%s in project %s, with the roles %s"
                      .formatted(
                          login.userName().isEmpty() ? login.userId() : login.userName(),
                          login.projectName().isEmpty() ? login.projectId() : login.projectName(),
                          String.join(", ", login.roles()))));
    } catch (ConfigException refusal) {
      return list.run(
          refusal.problem().reason().equals("EndpointMissing") ? "catalog" : "login",
          check -> check.fail(refusal.problem()));
    }
    list.run(
        "catalog",
        check ->
            check.pass(
                Stream.of(ServiceType.values())
                        .filter(type -> session.endpoint(type).isPresent())
                        .map(ServiceType::productName)
                        .collect(joining(", "))
                    + (session.region().isEmpty() ? "" : " in " + session.region())));
    list.run(
        "nova",
        check -> {
          CloudAccess.readNova(session);
          var document = session.api(ServiceType.COMPUTE).versions().path("version");
          var newest = document.path("version").asString("");
          check.pass("API " + (newest.isEmpty() ? "2" : newest) + at(ServiceType.COMPUTE));
        });
    return true;
  }

  boolean neutron() {
    return list.run(
        "neutron",
        check -> {
          var lacking =
              Stream.of("router", "security-group", "standard-attr-tag")
                  .filter(alias -> !connections.clients().extensions().has(alias))
                  .toList();
          check.pass(
              "API 2.0"
                  + at(ServiceType.NETWORK)
                  + (lacking.isEmpty() ? "" : ", without " + String.join(", ", lacking)));
        });
  }

  boolean octavia() {
    return list.run(
        "octavia",
        check -> {
          var version = connections.clients().octavia().version();
          check.pass("API " + version + at(ServiceType.LOAD_BALANCER));
          if (!Capabilities.hasTags(version)) {
            check.warn(
                "This version has no tags, so load balancers cannot be shared or marked as this cluster's.",
                "Give each cluster in the project its own --cluster-name.");
          }
        });
  }

  private String at(ServiceType type) {
    return connections.cloud().session().endpoint(type).map(root -> " at " + root).orElse("");
  }
}
