package occm.octavia.plan;

import static occm.octavia.rig.Given.row;
import static occm.octavia.rig.Given.rule;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occm.core.model.ServicePort.Protocol;
import occm.core.rig.Pods;
import occm.octavia.model.observed.Lookup;
import occm.octavia.model.observed.Routing;
import occm.octavia.model.step.Step;
import occm.octavia.rig.Given;
import occm.openstack.network.Router;
import occm.openstack.network.SecurityGroup;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each row gives the reasons that keep the Service from being Ready, and the monitor steps. */
class PathModelTest {
  private static Given only(Given given, SecurityGroup.Rule... rules) {
    given.nodeRules.clear();
    given.nodeRules.addAll(List.of(rules));
    return given;
  }

  private static SecurityGroup.Rule fromGroup(String group, String addressGroup) {
    return new SecurityGroup.Rule("r", "ingress", "IPv4", "", 0, 0, "", group, addressGroup);
  }

  private static Given routed(Given given, String destination, String... subnetIds) {
    var routes =
        Stream.of(destination)
            .filter(one -> !one.isEmpty())
            .map(one -> new Router.ExtraRoute(one, "10.0.0.11"))
            .toList();
    var routing =
        new Routing(
            List.of(new Router("router", routes, Optional.empty(), Optional.empty())),
            Map.of("router", Set.of(subnetIds)));
    return given
        .answer(new Lookup.RecentRouting(false), routing)
        .answer(new Lookup.RecentRouting(true), routing);
  }

  private static Given withPod(Given given) {
    given.pods.add(Pods.ready("pod", "10.244.0.5", "a"));
    return given.configure("pod-members=true");
  }

  private static Given pods(Given given) {
    return withPod(given).annotate("members", "pods");
  }

  private static Given local(Given given) {
    given.service.local(true);
    return given;
  }

  private static Given udp(Given given) {
    given.service.tcp().port(Protocol.UDP, 53);
    return given;
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "a rule for the member subnet opens the path",
            given -> only(given, rule(30_080, "10.0.0.0/24"))),
        row("no rule closes it", given -> only(given), "NodePortBlocked"),
        row(
            "so does one for another port",
            given -> only(given, rule(30_081, "10.0.0.0/24")),
            "NodePortBlocked"),
        row(
            "or for another range",
            given -> only(given, rule(30_080, "192.0.2.0/24")),
            "NodePortBlocked"),
        row(
            "a part of the subnet may hold the amphora",
            given -> only(given, rule(30_080, "10.0.0.128/25"))),
        row(
            "an amphora is in no group of the project",
            given -> only(given, fromGroup("nodes", "")),
            "NodePortBlocked"),
        row(
            "but for those of its VIP",
            given -> only(given, fromGroup("edge", "")).lb.root.set("vipSgIds", List.of("edge"))),
        row("an address group may hold it", given -> only(given, fromGroup("", "offices"))),
        row(
            "a vendor's appliance may be in any group",
            given -> only(given, fromGroup("nodes", "")).lb.root.set("provider", "f5")),
        row(
            "a group that cannot be read may admit it",
            given ->
                only(given)
                    .ports
                    .values()
                    .forEach(port -> port.set("securityGroups", List.of("hidden")))),
        row(
            "a port without port security admits it",
            given ->
                only(given)
                    .ports
                    .values()
                    .forEach(port -> port.set("portSecurityEnabled", Optional.of(false)))),
        row(
            "one closed Node loses its share",
            given -> only(given).ports.get("a").set("portSecurityEnabled", Optional.of(false)),
            "NodePortBlocked"),
        row(
            "unless a monitor takes it out",
            given ->
                only(given)
                    .annotate("enable-health-monitor", "true")
                    .ports
                    .get("a")
                    .set("portSecurityEnabled", Optional.of(false)),
            "create TCP monitor of TCP 80"),
        row("a managed group opens it", given -> only(given).withGroup()),
        row(
            "on ovn the Internet is in no group",
            given -> only(given, fromGroup("nodes", "")).ovn(),
            "NodePortBlocked"),
        row(
            "though an internal Service's clients may be",
            given ->
                only(given, fromGroup("nodes", "")).ovn().withoutFloatingIp().service.internal()),
        row(
            "and an operator may admit only some clients",
            given -> only(given, rule(30_080, "192.0.2.0/24")).ovn()),
        row(
            "ovn needs a router to the Nodes' subnet",
            given -> routed(given.ovn(), "", "private").addNode("c", "10.1.0.13"),
            "SubnetsNotRouted"),
        row(
            "one router on both will do",
            given -> routed(given.ovn(), "", "private", "storage").addNode("c", "10.1.0.13")),
        row(
            "another project's router may join them",
            given -> given.ovn().addNode("c", "10.1.0.13")),
        row(
            "an amphora needs one if no member names that subnet",
            given -> routed(given, "", "private").addNode("c", "10.1.0.13"),
            "SubnetsNotRouted"),
        row(
            "with managed groups a member does",
            given -> routed(given, "", "private").addNode("c", "10.1.0.13").withGroup()),
        row("pods need a route", given -> routed(pods(given), "", "private"), "NoRouteToPods"),
        row(
            "a route and an address pair lead to them",
            given -> routed(pods(given), "10.244.0.0/24", "private")),
        row(
            "a route alone does not",
            given ->
                routed(pods(given), "10.244.0.0/24", "private")
                    .ports
                    .get("a")
                    .set("allowedAddressPairs", List.of()),
            "NoRouteToPods"),
        row("a router outside Neutron may know them", PathModelTest::pods),
        row("ovn probes no pod", given -> pods(given.ovn()).configure("create-monitor=true")),
        row(
            "and refuses an annotation that asks for that",
            given -> pods(given.ovn()).annotate("enable-health-monitor", "true"),
            "UnsupportedSetting"),
        row("Local gets a monitor", PathModelTest::local, "create HTTP monitor of TCP 80"),
        row(
            "unless the operator opts out",
            given -> local(given).configure("create-monitor-for-local=false")),
        row(
            "or its probes would be refused",
            given -> only(local(given), rule(30_080, "10.0.0.0/24")),
            "NodePortBlocked"),
        row(
            "a pool that serves gets none on a guess",
            given -> only(local(given), rule(30_080, "10.0.0.0/24"), rule(32_000, "10.0.0.0/25"))),
        row(
            "a monitor that was asked for is made, and reported",
            given ->
                only(local(given), rule(30_080, "10.0.0.0/24")).configure("create-monitor=true"),
            "NodePortBlocked",
            "create HTTP monitor of TCP 80"),
        row(
            "a monitor is made again to probe another port",
            given -> local(given).port80.addMonitor().set("type", "HTTP"),
            "delete monitor of TCP 80",
            "create HTTP monitor of TCP 80"),
        row(
            "ovn cannot probe for UDP pods",
            given -> udp(local(given.ovn())),
            "LoadBalancerLocalWithoutMonitor"),
        row("EndpointSlices show them instead", given -> withPod(udp(local(given.ovn())))));
  }

  @ParameterizedTest
  @MethodSource("rows")
  void judges(Given given, List<String> expected) {
    var plan = given.plan();
    var reasons =
        Stream.concat(plan.errors().stream(), plan.unapplied().stream())
            .map(problem -> problem.reason().toString());
    assertThat(
            Stream.concat(
                reasons,
                plan.steps().stream().map(Step::describe).filter(step -> step.contains("monitor"))))
        .containsExactlyElementsOf(expected);
  }
}
