package occm.app.command.check;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occm.app.command.access.Connections;
import occm.core.model.ClusterView;
import occm.core.model.Node;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.model.ServicePort;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.octavia.observed.Addresses;
import occm.octavia.observed.FreshReads;
import occm.octavia.settings.LoadBalancerKeys;

/**
 * Plans a Service without annotations, and one of each class, to check that the settings work
 * together.
 */
record NewServiceCheck(Connections connections, ClusterView cluster) {
  void run(Check check) {
    // Until a Node is initialised, there is no address from which to detect the subnet.
    if (cluster.nodes().stream().allMatch(node -> node.hasTaint(Node.UNINITIALIZED_TAINT))) {
      return;
    }
    var assessor = connections.assessor(cluster);
    var classes = connections.config().subsections(LoadBalancerKeys.CLASS).keySet();
    var said = new HashSet<Problem>();
    for (var name : Stream.concat(Stream.of(""), classes.stream()).toList()) {
      var plan =
          assessor
              .toEnsure(assessor.subject(plain(name)), new FreshReads(connections.clients()), false)
              .plan();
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

  private Service plain(String className) {
    boolean ipv4 =
        cluster.nodes().stream().anyMatch(node -> !Addresses.of(node, IpFamily.IPV4).isEmpty());
    var spec =
        new Service.Spec(
            "LoadBalancer",
            "",
            List.of(new ServicePort(ServicePort.Protocol.TCP, 80, 30_000)),
            ipv4 ? IpFamily.IPV4 : IpFamily.IPV6,
            List.of(),
            "",
            false,
            false,
            0);
    // No real Service can have this name, so it has no load balancer.
    return new Service(
        new ServiceName("default", "new.service"),
        "new",
        "",
        false,
        List.of(),
        Map.of("loadbalancer.openstack.org/class", className),
        spec,
        List.of(),
        Optional.empty());
  }
}
