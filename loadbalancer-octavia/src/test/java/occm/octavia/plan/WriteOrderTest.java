package occm.octavia.plan;

import static occm.octavia.rig.Given.row;

import java.util.List;
import java.util.stream.Stream;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.provider.Arguments;

/** Two ports. Node c has joined, so both pools need a write. */
class WriteOrderTest extends PlanTable {
  private static final String FIRST = "set members of TCP 80: add c";
  private static final String SECOND = "set members of TCP 81: add c";
  private static final String EDIT = "update listener TCP 80: connection_limit 7 -> -1";

  private static Given twoPools(Given given) {
    given.service.tcp(80, 81);
    var second = given.lb.addPort(81, "web");
    second.listener.set("name", "listener_1_" + Given.WEB);
    second.pool.set("name", "pool_1_" + Given.WEB);
    return given.addNode("c", "10.0.0.9");
  }

  private static Given edited(Given given) {
    given.port80.listener.set("connectionLimit", 7);
    return twoPools(given);
  }

  static Stream<Arguments> rows() {
    return Stream.of(
        row(
            "the planners' order holds while the members are still",
            WriteOrderTest::edited,
            EDIT,
            FIRST,
            SECOND),
        row(
            "the address does not wait for members that keep changing",
            given -> twoPools(given).churning(false),
            FIRST,
            SECOND,
            SETTLED),
        row(
            "the pool that was written longest ago is next",
            given -> twoPools(given).churning(true, "pool-81", "pool-80"),
            SECOND,
            FIRST,
            SETTLED),
        row(
            "an edit follows a write of members",
            given -> edited(given).churning(true, "pool-80"),
            EDIT,
            FIRST,
            SECOND),
        row(
            "and members follow an edit",
            given -> edited(given).churning(false, "pool-80"),
            SECOND,
            EDIT,
            FIRST),
        row(
            "ranges come first all the same",
            given ->
                twoPools(given)
                    .churning(false)
                    .port80
                    .listener
                    .set("allowedCidrs", List.of("192.0.2.0/24")),
            "update listener TCP 80: allowed_cidrs [192.0.2.0/24] -> [0.0.0.0/0]",
            FIRST,
            SECOND));
  }
}
