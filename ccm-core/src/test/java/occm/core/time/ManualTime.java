package occm.core.time;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** Time that passes only when told to, or when someone sleeps. */
public final class ManualTime implements Timekeeper {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  private final AtomicLong nanos = new AtomicLong();

  public void advance(Duration step) {
    nanos.addAndGet(step.toNanos());
  }

  @Override
  public Instant instant() {
    return START.plus(elapsed());
  }

  @Override
  public Duration elapsed() {
    return Duration.ofNanos(nanos.get());
  }

  @Override
  public void sleep(Duration pause) {
    advance(pause);
  }
}
