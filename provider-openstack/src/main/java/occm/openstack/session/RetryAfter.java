package occm.openstack.session;

import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.time.Timekeeper;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.transport.Transport.Response;

/** The pause that a service asked for in Retry-After. It applies to all calls to that service. */
final class RetryAfter {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final Duration LONGEST_BELIEVED = Duration.ofMinutes(5);

  private final String service;
  private final Timekeeper time;
  private final AtomicLong untilNanos;

  RetryAfter(String service, Timekeeper time) {
    this.service = service;
    this.time = time;
    this.untilNanos = new AtomicLong(time.elapsed().toNanos());
  }

  void heed(Response response) {
    if (response.status() == 429 || response.status() == 503) {
      asked(response.header("Retry-After").strip())
          .filter(Duration::isPositive)
          .map(pause -> Collections.min(List.of(pause, LONGEST_BELIEVED)))
          .ifPresent(
              pause ->
                  untilNanos.accumulateAndGet(time.elapsed().plus(pause).toNanos(), Math::max));
    }
  }

  Duration remaining() {
    return Duration.ofNanos(Math.max(0, untilNanos.get() - time.elapsed().toNanos()));
  }

  /**
   * Whether the pause is so long that a call should fail, and free its worker, instead of waiting.
   */
  boolean isFarOff() {
    return remaining().compareTo(LONGEST_WAIT) > 0;
  }

  void await() throws InterruptedException {
    var pause = remaining();
    if (isFarOff()) {
      var cause =
          "%s asked for a pause of which %ds remain, so nothing was sent."
              .formatted(service, pause.toSeconds());
      throw new OpenStackException(
          new Problem(Reason.OPEN_STACK_BUSY, cause, ""), Outcome.REFUSED, 0, "");
    }
    if (pause.isPositive()) {
      time.sleep(pause);
    }
  }

  private Optional<Duration> asked(String header) {
    if (header.matches("\\d{1,18}")) {
      return Optional.of(Duration.ofSeconds(Long.parseLong(header)));
    }
    try {
      return Optional.of(
          Duration.between(
              time.instant(), ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME)));
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }
}
