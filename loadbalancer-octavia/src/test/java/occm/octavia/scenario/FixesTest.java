package occm.octavia.scenario;

import static occm.core.rig.ServiceDraft.aService;
import static occm.sim.http.Service.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Consumer;
import java.util.stream.Stream;
import occm.core.rig.ServiceDraft;
import occm.octavia.rig.Cluster;
import occm.octavia.rig.LoadBalancerScenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each row meets a problem, does what its message says, and sees the Service become Ready. Other
 * tests follow the fixes of their own subjects.
 */
class FixesTest extends LoadBalancerScenario {
  private static final String NONE = "00000000-0000-0000-0000-000000000000";

  private static Arguments row(
      String reason, String advice, Consumer<FixesTest> cause, Consumer<FixesTest> fix) {
    return Arguments.argumentSet(reason + ": " + advice, reason, advice, cause, fix);
  }

  /** For a problem that one annotation causes, and that goes when it has another value. */
  private static Arguments row(
      String reason,
      String advice,
      Consumer<FixesTest> setUp,
      String name,
      String bad,
      String good) {
    return row(
        reason,
        advice,
        setUp.andThen(t -> t.create(aService("web").with(name, bad))),
        t -> t.set(name, good));
  }

  static Stream<Arguments> settings() {
    Consumer<FixesTest> plain = _ -> {};
    Consumer<FixesTest> ovn =
        t -> t.cluster.configure("lb-provider=ovn", "lb-method=SOURCE_IP_PORT");
    return Stream.of(
        row(
            "InvalidSetting",
            "It must be true, v1, v2 or false",
            plain,
            "proxy-protocol",
            "yes",
            "v1"),
        row("InvalidSetting", "Correct the annotation", plain, "member-subnet-id", NONE, ""),
        row("InvalidSetting", "so remove them", plain, "floating-subnet", "edge*", ""),
        row("InvalidSetting", "Write \"true\"", plain, ServiceDraft.INTERNAL, "True", "true"),
        row(
            "InvalidSetting",
            "It must end in containers/<ID>",
            t -> t.create(aService("web").with("default-tls-container-ref", "x")),
            t -> t.set("default-tls-container-ref", t.cloud.certificates().container())),
        row(
            "InvalidSetting",
            "Choose one of that network's subnets",
            t ->
                t.create(
                    aService("web")
                        .with("floating-subnet-id", t.ids.storageSubnetId())
                        .with("floating-network-id", t.ids.publicNetworkId())),
            t -> t.set("floating-subnet-id", "")),
        row(
            "InvalidSetting",
            "Add a range of that family",
            t -> t.create(aService("web").from("fd00::/8")),
            t -> t.edit("web", web -> web.from("fd00::/8", "0.0.0.0/0"))),
        row(
            "InvalidSetting",
            "a free address in 10.0.0.0/20",
            t -> t.create(aService("web").internal().at("192.0.2.1")),
            t -> t.edit("web", web -> web.at("10.0.3.3"))),
        row(
            "CertificateUnavailable",
            "Check the reference",
            plain,
            "default-tls-container-ref",
            "https://keys.example/v1/secrets/" + NONE,
            ""),
        row(
            "UnsupportedSetting",
            "Set lb-method to ROUND_ROBIN",
            plain,
            "lb-method",
            "SOURCE_IP_PORT",
            "ROUND_ROBIN"),
        row(
            "UnsupportedSetting",
            "from 1 to 10",
            t -> t.cluster.configure("create-monitor=true"),
            "health-monitor-max-retries",
            "11",
            "10"),
        row(
            "UnsupportedSetting",
            "Set proxy-protocol to \"v1\"",
            t -> t.cloud.settings().octaviaMinorVersion(21),
            "proxy-protocol",
            "v2",
            "v1"),
        row(
            "UnsupportedSetting",
            "Set subnet-id to an IPv6 subnet",
            ovn.andThen(
                t -> t.create(aService("web").ipv6().with("subnet-id", t.ids.privateSubnetId()))),
            t -> t.set("subnet-id", t.ids.privateIpv6SubnetId())),
        row("LoadBalancerFlavorIgnored", "Remove flavor-id", ovn, "flavor-id", NONE, ""),
        row(
            "LoadBalancerAvailabilityZonesIgnored",
            "Remove availability-zone",
            ovn,
            "availability-zone",
            "z",
            ""),
        row(
            "LoadBalancerTimeoutsIgnored",
            "Remove the timeout annotations",
            ovn,
            "timeout-client-data",
            "1",
            ""),
        row(
            "LoadBalancerConnectionLimitIgnored",
            "Remove connection-limit",
            ovn,
            "connection-limit",
            "1",
            ""),
        row(
            "LoadBalancerTagsIgnored",
            "Remove the tag annotations",
            t -> t.cloud.settings().octaviaMinorVersion(4),
            "pool-tags",
            "a",
            ""),
        row(
            "LoadBalancerSourceRangesIgnored",
            "Set manage-security-groups = true",
            ovn.andThen(t -> t.create(aService("web").from("192.0.2.0/24"))),
            t ->
                t.cluster.configure(
                    "lb-provider=ovn", "lb-method=SOURCE_IP_PORT", "manage-security-groups=true")),
        row("LoadBalancerNotFound", "or remove it", plain, "load-balancer-id", NONE, ""),
        row("NoMembers", "correct node-selector", plain, "node-selector", "edge", ""),
        row(
            "UnAvailableLoadBalancer",
            "Add a Node",
            t -> {
              t.kube.nodeNames().forEach(t.kube::deleteNode);
              t.create(aService("web"));
            },
            t -> t.cluster.addNode("c")),
        row(
            "SubnetUnknown",
            "or set subnet-id",
            t -> {
              t.kube
                  .nodeNames()
                  .forEach(
                      name -> t.kube.editNode(name, node -> node.providerId("other://" + name)));
              t.create(aService("web"));
            },
            t -> t.set("subnet-id", t.ids.privateSubnetId())));
  }

  static Stream<Arguments> states() {
    Consumer<FixesTest> web = t -> t.create(aService("web"));
    Consumer<FixesTest> guest =
        t -> {
          t.create(aService("host").tcp(81));
          t.create(aService("web").with("load-balancer-id", t.idOf("host")));
        };
    Consumer<FixesTest> annotate = t -> t.followAnnotationIn("web", t.explanation("web"));
    return Stream.of(
        row(
            "LoadBalancerMissing",
            "annotate the Service with",
            web.andThen(
                t -> {
                  t.cloud
                      .tenant()
                      .delete(NETWORK, "floatingips/" + text(t.only("floatingips"), "id"));
                  t.byHand("DELETE", "loadbalancers/" + t.idOf("web") + "?cascade=true", "");
                }),
            annotate),
        row(
            "LoadBalancerInError",
            "annotate the Service with",
            web.andThen(t -> t.cloud.loadBalancers().fail(t.idOf("web"))),
            annotate),
        row(
            "LoadBalancerInError",
            "failover",
            web.andThen(t -> t.cloud.loadBalancers().fail(t.idOf("web"))),
            t -> t.cloud.loadBalancers().failover(t.idOf("web"))),
        row(
            "LoadBalancerStuck",
            "operator",
            web.andThen(
                t -> {
                  t.cloud.loadBalancers().stick(t.idOf("web"));
                  t.cluster.runSeconds(800);
                }),
            t -> t.cloud.loadBalancers().release(t.idOf("web"))),
        row(
            "LoadBalancerNotOurs",
            "adopt",
            t -> {
              var old = new Cluster(t.cloud, t.time, 2);
              var server = old.addNode("old");
              old.kube.create(aService("web"));
              old.runSeconds(20);
              t.cloud.servers().delete(server.id());
              t.create(aService("web"));
            },
            annotate),
        row(
            "FloatingIpInUse",
            "To give up",
            web.andThen(
                t ->
                    t.cloud
                        .tenant()
                        .put(
                            NETWORK,
                            "floatingips/" + text(t.only("floatingips"), "id"),
                            "{\"floatingip\":{\"port_id\":\"%s\"}}"
                                .formatted(text(t.port(t.a), "id")))),
            annotate),
        row(
            "LoadBalancerStillPublic",
            "write exactly \"true\"",
            web.andThen(t -> t.set(ServiceDraft.INTERNAL, "True")),
            t -> t.set(ServiceDraft.INTERNAL, "true")),
        row(
            "LoadBalancerMembersLeft",
            "recreate",
            t -> {
              t.kube.nodeNames().forEach(t.kube::deleteNode);
              t.cluster.addNode("c", t.ids.privateNetworkId(), t.ids.storageNetworkId());
              t.create(aService("web"));
              t.set("member-subnet-id", t.ids.storageSubnetId());
            },
            t -> t.set("recreate", t.idOf("web"))),
        row(
            "Disabled",
            "admin_state_up",
            web.andThen(t -> t.enableListener(false)),
            t -> t.enableListener(true)),
        row("NoMembers", "a weight above 0", web.andThen(t -> t.weigh(0)), t -> t.weigh(1)),
        row(
            "LoadBalancerPortInUse",
            "Choose another port",
            guest.andThen(t -> t.edit("web", service -> service.tcp(81))),
            t -> t.edit("web", service -> service.tcp(80))),
        row(
            "LoadBalancerShared",
            "Remove loadbalancer.openstack.org/recreate",
            guest.andThen(t -> t.set("recreate", t.idOf("host"))),
            t -> t.set("recreate", "")),
        row(
            "LoadBalancerTagsIgnored",
            "Move load-balancer-tags",
            guest.andThen(t -> t.set("load-balancer-tags", "red")),
            t -> t.set("load-balancer-tags", "")),
        row(
            "LoadBalancerNotShareable",
            "Raise max-shared-lb",
            t -> {
              t.cluster.configure("max-shared-lb=1");
              guest.accept(t);
            },
            t -> t.cluster.configure("max-shared-lb=2")),
        row(
            "LoadBalancerNotShareable",
            "to get one of its own",
            guest.andThen(t -> t.edit("web", ServiceDraft::internal)),
            t -> t.set("load-balancer-id", "")),
        row(
            "Paused",
            "to repair",
            t -> t.create(aService("web").with("mode", "paused")),
            t -> t.set("mode", "repair")),
        row(
            "DriftDetected",
            "Set the mode to repair",
            t -> {
              t.create(aService("web").with("mode", "report"));
              t.byHand("DELETE", "listeners/" + text(t.only("listeners"), "id"), "");
            },
            t -> t.set("mode", "repair")));
  }

  @ParameterizedTest
  @MethodSource({"settings", "states"})
  void followingTheFixEndsTheProblem(
      String reason, String advice, Consumer<FixesTest> cause, Consumer<FixesTest> fix) {
    cause.accept(this);
    cluster.runSeconds(DRIFT_CHECK);
    assertThat(condition("web")).isEqualTo("False " + reason);
    assertThat(explanation("web")).contains(advice);

    fix.accept(this);
    cluster.runSeconds(DRIFT_CHECK + 40);

    assertServes("web");
  }

  private void set(String annotation, String value) {
    edit("web", web -> value.isEmpty() ? web.without(annotation) : web.with(annotation, value));
  }

  private void enableListener(boolean up) {
    byHand(
        "PUT",
        "listeners/" + text(only("listeners"), "id"),
        "{'listener':{'admin_state_up':" + up + "}}");
  }

  private void weigh(int weight) {
    for (var member : members()) {
      byHand(
          "PUT",
          "pools/%s/members/%s".formatted(text(only("pools"), "id"), text(member, "id")),
          "{'member':{'weight':" + weight + "}}");
    }
  }
}
