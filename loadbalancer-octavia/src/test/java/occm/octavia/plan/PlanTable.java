package occm.octavia.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occm.octavia.rig.Given;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A table whose rows list all that is planned; see {@link Given#planned}. */
abstract class PlanTable {
  static final String SETTLED = "publish 203.0.113.3";
  static final String CREATE =
      "create load balancer " + Given.WEB + ", listener TCP 80 with 2 members";
  static final String ALLOCATE = "create floating IP on network public";
  static final String INVALID = "error InvalidSetting";

  /** Each subclass has a static method {@code rows}. */
  @ParameterizedTest
  @MethodSource("rows")
  void plans(Given given, List<String> expected) {
    assertThat(given.planned()).isEqualTo(expected);
  }

  /** The step that leaves an untagged floating IP to the Service's namespace. */
  static String reserved(String address) {
    return "update floating IP " + address + ": tags [] -> [occm_namespace_default]";
  }
}
