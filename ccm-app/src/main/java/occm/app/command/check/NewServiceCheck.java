package occm.app.command.check;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.app.command.access.RegionConnection;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.model.ServicePort;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.safety.Mode;

/**
 * Plans a Service without annotations, and one of each class, to check that the settings work
 * together.
 */
record NewServiceCheck(RegionConnection region, ClusterView cluster, Set<String> classes) {
  void run(Check check) {
    // Until a Node is initialised, there is no address from which to detect the subnet.
    if (region.part(cluster).served().nodes().stream()
        .allMatch(node -> node.hasTaint(Node.UNINITIALIZED_TAINT))) {
      return;
    }
    var requests = region.requests(cluster);

    boolean ipv4 =
        requests.endpoints().all().stream()
            .anyMatch(node -> !node.addresses(IpFamily.IPV4).isEmpty());
    var said = new HashSet<Problem>();
    for (var name : Stream.concat(Stream.of(""), classes.stream()).toList()) {
      var plan = region.planLoader().plan(requests.of(plain(name, ipv4), Mode.REPAIR));
      var whose = name.isEmpty() ? "" : "Class " + name + ": ";
      plan.errors().stream()
          .filter(said::add)
          .forEach(error -> check.fail(whose + error.cause(), error.fix()));
      plan.warnings().stream()
          .filter(said::add)
          .forEach(warning -> check.warn(whose + warning.cause(), warning.fix()));
    }
    if (said.isEmpty()) {
      check.pass(
          "one without annotations can be planned"
              + (classes.isEmpty() ? "" : ", and one of each class"));
    }
  }

  private static Service plain(String className, boolean ipv4) {
    var spec =
        new Service.Spec(
            "LoadBalancer",
            "",
            List.of(new ServicePort("", ServicePort.Protocol.TCP, 80, 30_000)),
            List.of(ipv4 ? IpFamily.IPV4 : IpFamily.IPV6),
            false,
            List.of(),
            "",
            false,
            false,
            0,
            Map.of());
    // No real Service can have this name, so it has no load balancer.
    return new Service(
        new ServiceName("default", "new.service"),
        "new",
        "",
        Instant.MAX,
        false,
        List.of(),
        Map.of("loadbalancer.openstack.org/class", className),
        spec,
        List.of(),
        Optional.empty());
  }
}
