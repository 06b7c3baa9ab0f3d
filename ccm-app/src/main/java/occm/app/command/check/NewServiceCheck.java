package occm.app.command.check;

import java.time.Instant;
import java.util.HashMap;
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
import occm.core.net.Cidr;
import occm.core.net.IpFamily;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.safety.Mode;
import occm.octavia.plan.Plan;
import occm.octavia.service.ServiceRequests;

/**
 * Plans a Service without annotations, and one of each class, to check that the settings work
 * together.
 */
record NewServiceCheck(RegionConnection region, ClusterView cluster, Set<String> classes) {
  // No real Service can have this name, so it has no load balancer.
  private static final ServiceName NAME = new ServiceName("default", "new.service");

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
      var annotations = Map.of("loadbalancer.openstack.org/class", name);
      var plan = plan(requests, annotations, ipv4);
      var whose = name.isEmpty() ? "" : "Class " + name + ": ";
      plan.errors().stream()
          .filter(error -> error.reason() != Reason.POLICY_VIOLATION)
          .filter(said::add)
          .forEach(error -> check.fail(whose + error.cause(), error.fix()));
      Stream.concat(lastingViolations(plan, requests, annotations, ipv4), plan.warnings().stream())
          .filter(said::add)
          .forEach(warning -> check.warn(whose + warning.cause(), warning.fix()));
    }
    if (said.isEmpty()) {
      check.pass(
          "one without annotations can be planned"
              + (classes.isEmpty() ? "" : ", and one of each class"));
    }
  }

  /**
   * A policy is meant to refuse a Service that is open to everyone. It is worth a warning only if
   * it also refuses what cloud.conf gives to one that is internal and has ranges.
   */
  private Stream<Problem> lastingViolations(
      Plan open, ServiceRequests requests, Map<String, String> annotations, boolean ipv4) {
    var violations =
        open.errors().stream().filter(error -> error.reason() == Reason.POLICY_VIOLATION).toList();
    if (violations.isEmpty()) {
      return Stream.empty();
    }
    var range =
        open.request().cluster().policiesOf().apply(NAME.namespace()).stream()
            .flatMap(policy -> policy.sourceRanges().stream())
            .filter(one -> ipv4 == (one.family() == IpFamily.IPV4))
            .map(Cidr::toString)
            .findFirst()
            .orElse(ipv4 ? "192.0.2.0/24" : "2001:db8::/32");
    var closed = new HashMap<>(annotations);
    closed.put("service.beta.kubernetes.io/openstack-internal-load-balancer", "true");
    closed.put("service.beta.kubernetes.io/load-balancer-source-ranges", range);
    return violations.stream().filter(plan(requests, closed, ipv4).errors()::contains);
  }

  private Plan plan(ServiceRequests requests, Map<String, String> annotations, boolean ipv4) {
    return region.planLoader().plan(requests.of(trial(annotations, ipv4), Mode.REPAIR));
  }

  private static Service trial(Map<String, String> annotations, boolean ipv4) {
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
    return new Service(
        NAME,
        "new",
        "",
        Instant.MAX,
        false,
        List.of(),
        annotations,
        spec,
        List.of(),
        Optional.empty());
  }
}
