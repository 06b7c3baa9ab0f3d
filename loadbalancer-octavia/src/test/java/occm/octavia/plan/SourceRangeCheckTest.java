package occm.octavia.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.octavia.rig.Given;
import occm.octavia.rig.Resource;
import occm.openstack.network.SecurityGroup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On ovn, the Service admits 192.0.2.0/24 to node port 30080, and Node a has one more group. */
class SourceRangeCheckTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # direction | family | protocol | first | last  | prefix       | remote group | address group | holds
      ingress     | IPv4   | tcp      | 30000 | 32767 | 0.0.0.0/0    | ''           | ''            | false
      ingress     | IPv4   | 6        | 30080 | 30080 | ''           | ''           | ''            | false
      ingress     | IPv4   | ''       | 0     | 0     | 10.9.0.0/16  | ''           | ''            | false
      ingress     | IPv4   | tcp      | 0     | 0     | ''           | ''           | offices       | false
      ingress     | IPv4   | tcp      | 0     | 0     | ''           | workers      | ''            | false
      ingress     | IPv4   | tcp      | 0     | 0     | ''           | nodes        | ''            | true
      ingress     | IPv4   | tcp      | 30000 | 32767 | 192.0.2.0/25 | ''           | ''            | true
      ingress     | IPv4   | tcp      | 22    | 22    | 0.0.0.0/0    | ''           | ''            | true
      ingress     | IPv4   | udp      | 30000 | 32767 | 0.0.0.0/0    | ''           | ''            | true
      ingress     | IPv6   | tcp      | 30000 | 32767 | ::/0         | ''           | ''            | true
      egress      | IPv4   | ''       | 0     | 0     | ''           | ''           | ''            | true
      """)
  void theRangesHoldUnlessARuleAdmitsARefusedSource(
      String direction,
      String family,
      String protocol,
      int first,
      int last,
      String prefix,
      String remoteGroup,
      String addressGroup,
      boolean holds) {
    var given = new Given().ovn().withGroup();
    given.service.from("192.0.2.0/24");
    var rule =
        new SecurityGroup.Rule(
            "wide", direction, family, protocol, first, last, prefix, remoteGroup, addressGroup);
    given.otherGroups.add(
        new Resource<>(SecurityGroup.class, "nodes").set("securityGroupRules", List.of(rule)));
    given.ports.get("a").set("securityGroups", List.of("group", "nodes"));
    given.addNode("worker", "10.0.0.9").nodes.remove("worker");
    given.ports.get("worker").set("securityGroups", List.of("workers"));

    assertThat(given.plan().unapplied())
        .filteredOn(problem -> problem.cause().contains("rule wide"))
        .hasSize(holds ? 0 : 1);
  }

  @Test
  void aGroupThatCannotBeReadMayAdmitAnyone() {
    var given = new Given().ovn().withGroup();
    given.service.from("192.0.2.0/24");
    given.ports.get("a").set("securityGroups", List.of("group", "hidden"));

    assertThat(given.plan().unapplied()).anyMatch(error -> error.cause().contains("hidden"));
  }
}
