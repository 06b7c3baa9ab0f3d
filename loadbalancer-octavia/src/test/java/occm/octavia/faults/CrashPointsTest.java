package occm.octavia.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CrashPointsTest {
  /** Without it, each write is struck in only one way, and the ways take turns. */
  private static final boolean EVERY_WAY = Boolean.getBoolean("faults.everyWay");

  @ParameterizedTest
  @MethodSource("occm.octavia.faults.Transition#all")
  void aBlowAtAnyWriteChangesNothingInTheEnd(Transition transition) {
    int writes = transition.writes();
    assertThat(writes).isPositive();
    int played = 0;
    for (int write = 1; write <= writes; write++) {
      var ways = transition.struckInEveryWay(write);
      for (var history :
          EVERY_WAY
              ? ways
              : List.of(
                  ways.get(Math.floorMod(write + transition.name().hashCode(), ways.size())))) {
        var trial = Shrinker.requirePass(history);
        assertThat(trial.reported).as("Services held up after %s", history).isZero();
        played++;
      }
    }
    System.out.printf("%s: %d writes, %d histories%n", transition, writes, played);
  }
}
