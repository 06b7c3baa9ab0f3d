package occm.core.route;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RouteLawsTest {
  private static final Route FOREIGN = MemoryRouter.route("10.0.0.0/8>10.0.0.1");

  /** Some Nodes, and a router left in any state by earlier ones. */
  private static RoutedCluster anyState(long seed) {
    var random = new SplittableRandom(seed);
    var world = new RoutedCluster();
    IntStream.rangeClosed(1, 6).forEach(world::join);
    IntStream.rangeClosed(1, 6)
        .filter(_ -> random.nextInt(3) == 0)
        .forEach(i -> world.cluster.deleteNode("n" + i));
    world.router.table.add(FOREIGN);
    for (int i = random.nextInt(10); i > 0; i--) {
      var route =
          MemoryRouter.route(
              "10.244.%d.0/24>10.0.0.%d".formatted(random.nextInt(1, 7), random.nextInt(1, 7)));
      world.router.table.add(route);
      if (random.nextBoolean()) {
        world.router.ports.get(route.nextHop()).pairs().add(route.destination());
      }
    }
    return world;
  }

  @Property(tries = 200, seed = "7")
  void anyStateConvergesDespiteACrashAfterAnyWriteAndThenStaysQuiet(@ForAll long seed) {
    for (int crashAfter = 0; crashAfter <= 4; crashAfter++) {
      var world = anyState(seed);
      world.router.crashAfterWrite = crashAfter;
      try {
        world.runSeconds(1);
      } catch (MemoryRouter.Crash _) {
        world.restart();
        world.runSeconds(1);
      }
      var numbers = world.cluster.nodeNames().stream().map(name -> name.substring(1)).toList();
      assertThat(world.router.routes())
          .containsExactlyElementsOf(
              Stream.concat(
                      Stream.of("10.0.0.0/8>10.0.0.1"),
                      numbers.stream().map(i -> "10.244.%s.0/24>10.0.0.%s".formatted(i, i)))
                  .toList());
      assertThat(world.router.pairs())
          .isEqualTo(
              numbers.stream().map(i -> "10.244.%s.0/24@port-10.0.0.%s".formatted(i, i)).toList());
      assertThat(world.router.hadTwoNextHops).isFalse();

      int writes = world.router.writes;
      world.restart();
      world.runSeconds(1);
      assertThat(world.router.writes).isEqualTo(writes);
    }
  }
}
