package occm.octavia.plan;

import static occm.octavia.rig.Given.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each line is a step's resource, the steps that it waits for, and what its failure does to the
 * rest.
 */
class StepOrderTest {
  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "a child waits for its parent, and the floating IP for everything",
            g -> g.withoutFloatingIp().service.tcp(80, 81),
            "listener [] CONTINUE_IF_REFUSED",
            "pool [0] CONTINUE_IF_REFUSED",
            "member [1] CONTINUE_IF_REFUSED",
            "floating_ip [0, 1, 2] STOP"),
        row(
            "a security group is built in order while the load balancer boots",
            g -> g.asNew().configure("manage-security-groups=true").service.internal(),
            "load_balancer [] STOP",
            "security_group [] CONTINUE",
            "security_group [1] CONTINUE",
            "security_group [1, 2] CONTINUE"),
        row(
            "a rule that admits too much goes even if the new one fails",
            g -> g.withGroup().ovn().service.from("192.0.2.0/24"),
            "security_group [] CONTINUE",
            "security_group [] CONTINUE"),
        row(
            "a Node admits traffic until it is no member",
            g -> g.withGroup().nodes.remove("b"),
            "member [] CONTINUE_IF_REFUSED",
            "security_group [0] CONTINUE"),
        row(
            "a load balancer keeps a Service's tag until its listeners have gone",
            g -> g.asGuest().deleting(),
            "pool [] CONTINUE_IF_REFUSED",
            "listener [] CONTINUE_IF_REFUSED",
            "load_balancer [0, 1] STOP"),
        row(
            "a floating IP that is the only proof waits for the load balancer to go",
            g -> g.inherited().deleting(),
            "load_balancer [] STOP",
            "floating_ip [0] STOP"));
  }

  @ParameterizedTest
  @MethodSource
  void rows(Given given, List<String> expected) {
    assertThat(given.plan().steps())
        .map(
            step ->
                step.action().summary().resource()
                    + " "
                    + new TreeSet<>(step.after())
                    + " "
                    + step.onFailure())
        .isEqualTo(expected);
  }
}
