package occm.octavia.plan;

import static occm.octavia.rig.Given.row;

import java.util.stream.Stream;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.provider.Arguments;

class AdoptValidatorTest extends PlanTable {

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "another Service's load balancer gives no new address",
            g -> others(g.asNew()),
            "error LoadBalancerNotOurs"),
        row(
            "a Service that has its own serves on",
            AdoptValidatorTest::others,
            "warning LoadBalancerNotOurs",
            SETTLED),
        row(
            "nor does an ID that leads nowhere",
            g -> g.asNew().annotate("adopt", "gone"),
            "error LoadBalancerNotFound"),
        row("unless the Service is served already", g -> g.annotate("adopt", "gone"), SETTLED),
        row(
            "or asked for that one's rebuild",
            g -> g.asNew().annotate("adopt", "gone").annotate("recreate", "gone"),
            CREATE,
            ALLOCATE));
  }

  private static void others(Given given) {
    given
        .annotate("adopt", "other")
        .addLoadBalancer("other", "api", "10.0.0.6")
        .addPort(443, "api");
  }
}
