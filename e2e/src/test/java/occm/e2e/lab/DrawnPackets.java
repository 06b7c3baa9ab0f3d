package occm.e2e.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Condition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Holds drawn Services, and edits of them, to the {@link Law}. docs/lab.md has the properties. */
class DrawnPackets extends Packets {
  private static final long FIRST_SEED = Long.getLong("lab.seed", 1);
  private static final int DRAWS = Integer.getInteger("lab.draws", 150);
  private static final int PER_SERVICE = Integer.getInteger("lab.draws-per-service", 5);
  private static final int SERVICES_AT_ONCE = 4;

  @RegisterExtension static final LabBed bed = LabBed.managed("pod-members=true");

  private final Law law = new Law(bed);
  private final Queue<String> failures = new ConcurrentLinkedQueue<>();
  private final AtomicInteger ready = new AtomicInteger();
  private final Map<String, Integer> excused = new ConcurrentHashMap<>();
  private final String certificate = Certificates.forListener(bed.lab(), "www.example.com");
  private final List<String> allowed =
      List.of(Call.CLIENT + "/32", bed.machines().addressesOf(Machines.INSIDE).getLast() + "/128");

  @Test
  void whileReadyAnAllowedClientIsAlwaysAnsweredAndARefusedOneNever() {
    var next = new AtomicInteger();
    Together.forEach(
        IntStream.range(0, SERVICES_AT_ONCE).boxed().toList(),
        _ -> {
          int ownersPort = bed.podPort();
          int guestsPort = bed.podPort();
          for (int index = next.getAndIncrement();
              index * PER_SERVICE < DRAWS;
              index = next.getAndIncrement()) {
            long seed = FIRST_SEED + index;
            var name = "drawn-" + seed;
            new Series(
                    seed,
                    new DrawnService(name, name, 0, ownersPort, allowed, certificate),
                    new DrawnService(name + "-guest", name, 1, guestsPort, allowed, certificate))
                .run(Math.min(PER_SERVICE, DRAWS - index * PER_SERVICE));
          }
        });
    System.out.printf(
        "Of %d draws, %s were Ready and kept the law, and these were rightly not Ready: %s. %s%n",
        DRAWS, ready, excused, law);
    assertThat(String.join("\n\n", failures)).isEmpty();
    assertThat(ready.get()).as("draws that were Ready").isGreaterThanOrEqualTo(DRAWS / 2);
  }

  /** One Service and its guest, through successive draws. */
  private final class Series {
    private final long seed;
    private final DrawnService owner;
    private final DrawnService guest;
    private final Map<DrawnService, LabService> live = new HashMap<>();

    Series(long seed, DrawnService owner, DrawnService guest) {
      this.seed = seed;
      this.owner = owner;
      this.guest = guest;
    }

    void run(int length) {
      var draws = Draw.series(seed, length);
      for (int step = 0; step < length; step++) {
        try {
          var outcome = take(draws.get(step));
          System.out.printf("Seed %d, draw %d: %s: %s%n", seed, step + 1, outcome, draws.get(step));
        } catch (AssertionError | RuntimeException failure) {
          System.out.printf("Seed %d, draw %d failed: %s%n", seed, step + 1, failure.getMessage());
          failures.add(
              "%s%nafter %s%n%s%nReplay: ./test --lab -Dtest=DrawnPackets -Dlab.seed=%d -Dlab.draws=%d -Dlab.draws-per-service=%<d"
                  .formatted(
                      draws.get(step),
                      step == 0 ? "nothing" : draws.get(step - 1),
                      failure.getMessage(),
                      seed,
                      step + 1));
          if (Boolean.getBoolean("lab.keep")) {
            return;
          }
          break;
        }
      }
      live.values().forEach(LabService::delete);
      live.values().forEach(LabService::awaitGone);
    }

    /** Returns the owner's reason. */
    private String take(Draw draw) {
      if (!draw.guest() && live.containsKey(guest)) {
        var leaving = live.remove(guest);
        leaving.delete();
        leaving.awaitGone();
      }
      var verdict = apply(owner, draw);
      if (!LabService.isReady(verdict)) {
        excused.merge(verdict.getReason(), 1, Integer::sum);
        return verdict.getReason();
      }
      if (draw.guest()) {
        apply(guest, draw);
        live.get(guest).awaitReady();
        live.get(owner).awaitReady();
        assertThat(live.get(guest).loadBalancerId()).isEqualTo(live.get(owner).loadBalancerId());
      }
      Together.forEach(live.entrySet(), each -> law.check(each.getValue(), each.getKey(), draw));
      ready.incrementAndGet();
      return verdict.getReason();
    }

    private Condition apply(DrawnService drawn, Draw draw) {
      if (live.containsKey(drawn)) {
        live.get(drawn).edit(service -> drawn.write(draw, service));
      } else {
        live.put(drawn, bed.create(drawn.name(), service -> drawn.write(draw, service)));
      }
      return live.get(drawn)
          .await(
              "is Ready or has one of the reasons " + draw.excuses(),
              condition ->
                  LabService.isReady(condition) || draw.excuses().contains(condition.getReason()));
    }
  }
}
