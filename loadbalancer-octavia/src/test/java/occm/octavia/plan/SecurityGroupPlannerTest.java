package occm.octavia.plan;

import static occm.octavia.rig.Given.row;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.model.ServicePort;
import occm.octavia.rig.Given;
import occm.octavia.rig.Resource;
import occm.openstack.network.SecurityGroup;
import org.junit.jupiter.params.provider.Arguments;

class SecurityGroupPlannerTest extends PlanTable {
  private static final String REMOVE_RULE =
      "remove security group rule ingress tcp/30080 from 10.0.0.0/24";

  static Stream<Arguments> rows() {
    return Stream.of(
        row("a right group needs nothing", Given::withGroup, SETTLED),
        row(
            "a new Node is admitted before it is a member",
            g -> g.withGroup().addNode("c", "10.0.0.13"),
            "put the security group on port port-c",
            "set members of TCP 80: add c"),
        row(
            "a leaving one stops being a member first",
            g -> g.withGroup().nodes.remove("b"),
            "set members of TCP 80: remove b",
            "take the security group off port port-b"),
        row(
            "a port without port security is left alone",
            g ->
                g.withGroup()
                    .ports
                    .get("a")
                    .set("securityGroups", List.of())
                    .set("portSecurityEnabled", Optional.of(false)),
            SETTLED),
        row(
            "the group stays on a port that is no server's",
            g -> {
              g.withGroup().addNode("vip", "10.0.0.5").nodes.remove("vip");
              g.ports
                  .get("vip")
                  .set("deviceOwner", "Octavia")
                  .set("securityGroups", List.of("group"));
            },
            SETTLED),
        row(
            "Local admits the health check port",
            g -> g.withGroup().service.local(true),
            "add security group rules tcp/32000 from 10.0.0.0/24",
            "set members of TCP 80: update a, b",
            "create HTTP monitor of TCP 80"),
        row(
            "on ovn the rules enforce the source ranges",
            g -> g.withGroup().ovn().service.from("192.0.2.0/24"),
            "add security group rules tcp/30080 from 192.0.2.0/24",
            REMOVE_RULE),
        row(
            "an invalid setting changes no rule",
            g -> g.withGroup().ovn().annotate("lb-method", "typo").addNode("c", "10.0.0.13"),
            "put the security group on port port-c",
            "set members of TCP 80: add c",
            INVALID),
        row(
            "but a rule follows members to their new node port",
            g ->
                g.withGroup()
                    .annotate("lb-method", "typo")
                    .service
                    .tcp()
                    .port(ServicePort.Protocol.TCP, 80, 31_080),
            "add security group rules tcp/31080 from 10.0.0.0/24",
            "set members of TCP 80: add a, b; remove a, b",
            INVALID),
        row(
            "of twins the oldest stays",
            g ->
                g.withGroup()
                    .groups
                    .add(
                        new Resource<>(SecurityGroup.class, "twin")
                            .set("name", "twin")
                            .set("createdAt", "2030")),
            "delete security group twin"),
        row(
            "turning the key off deletes the group",
            g -> g.withGroup().configure("manage-security-groups=false"),
            "delete security group " + Given.GROUP));
  }
}
