package occm.sim.model;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.PriorityQueue;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** The clock, the ID generator, the settings, and the one lock that guards all state of a cloud. */
public final class CloudContext {
  private record Event(Instant due, long order, Runnable action) {}

  private final InstantSource clock;
  private final RandomGenerator random;
  private final Settings settings = new Settings();
  private final PriorityQueue<Event> pending =
      new PriorityQueue<>(Comparator.comparing(Event::due).thenComparingLong(Event::order));
  private long scheduled;
  private long stampedSecond = Long.MIN_VALUE;
  private String stamp = "";
  private Instant now;

  public CloudContext(InstantSource clock, RandomGenerator random) {
    this.clock = clock;
    this.random = random;
    now = clock.instant();
  }

  /** Runs the scheduled actions that are due, and then the work, under the lock. */
  public synchronized <T> T get(Supplier<T> work) {
    var present = clock.instant();
    while (!pending.isEmpty() && !pending.element().due().isAfter(present)) {
      var event = pending.remove();
      now = event.due();
      event.action().run();
    }
    now = present;
    return work.get();
  }

  public void run(Runnable work) {
    get(
        () -> {
          work.run();
          return true;
        });
  }

  /** Schedules an action. There is no timer: the first access after the delay runs it. */
  public void after(Duration delay, Runnable action) {
    pending.add(new Event(now.plus(delay), scheduled++, action));
  }

  public Settings settings() {
    return settings;
  }

  public Instant now() {
    return now;
  }

  /** The time in whole seconds, ending in Z. */
  public String timestamp() {
    return zonelessTimestamp() + "Z";
  }

  /** Formatted once a second, since a batch stamps thousands of members. */
  public String zonelessTimestamp() {
    if (stampedSecond != now.getEpochSecond()) {
      stampedSecond = now.getEpochSecond();
      stamp = now.truncatedTo(ChronoUnit.SECONDS).toString().replace("Z", "");
    }
    return stamp;
  }

  public String newId() {
    return new UUID(
            (random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE)
        .toString();
  }

  /** An ID without dashes, as Keystone makes them. */
  public String newHexId() {
    return newId().replace("-", "");
  }

  public String newMacAddress() {
    return "fa:16:3e:"
        + HexFormat.ofDelimiter(":").formatHex(HexFormat.of().parseHex(newId().substring(0, 6)));
  }
}
