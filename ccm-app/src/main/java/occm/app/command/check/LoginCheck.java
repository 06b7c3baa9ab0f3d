package occm.app.command.check;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import occm.app.command.access.RegionConnection;
import occm.app.wiring.CloudAccess;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.octavia.model.Capabilities;
import occm.openstack.api.ServiceType;
import occm.openstack.config.ConfigException;

/** Logs in, and asks each service in the catalog what it offers. */
record LoginCheck(RegionConnection region, Checklist list) {
  /**
   * Throws if a lone region's Keystone cannot be reached, since that says nothing about the
   * configuration.
   */
  boolean run() {
    var session = region.session();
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
          refusal.problem().reason() == Reason.ENDPOINT_MISSING ? "catalog" : "login",
          check -> check.fail(refusal.problem()));
    } catch (ProblemException outage) {
      if (region.label().isEmpty()) {
        throw outage;
      }
      return list.run("login", check -> check.fail(outage.problem()));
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
                  .filter(alias -> !region.clients().extensions().has(alias))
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
          var version = region.clients().octavia().version();
          check.pass("API " + version + at(ServiceType.LOAD_BALANCER));
          if (!Capabilities.hasTags(version)) {
            check.warn(
                "This version has no tags, so load balancers cannot be shared or marked as this cluster's.",
                "Give each cluster in the project its own --cluster-name.");
          }
        });
  }

  private String at(ServiceType type) {
    return region.session().endpoint(type).map(root -> " at " + root).orElse("");
  }
}
