package occm.octavia.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CrashPointsTest {
  /** Without it, each write gets only one kind of fault, and the kinds take turns. */
  private static final boolean EVERY_WAY = Boolean.getBoolean("faults.everyWay");

  @ParameterizedTest
  @MethodSource("occm.octavia.faults.Transition#all")
  void aFaultAtAnyWriteChangesNothingInTheEnd(Transition transition) {
    int writes = transition.writes();
    assertThat(writes).isPositive();
    int played = 0;
    for (int write = 1; write <= writes; write++) {
      var ways = transition.withEveryFault(write);
      for (var history :
          EVERY_WAY
              ? ways
              : List.of(
                  ways.get(Math.floorMod(write + transition.name().hashCode(), ways.size())))) {
        var run = Shrinker.requirePass(history);
        assertThat(run.reported).as("Services blocked after %s", history).isZero();
        played++;
      }
    }
    System.out.printf("%s: %d writes, %d histories%n", transition, writes, played);
  }
}
