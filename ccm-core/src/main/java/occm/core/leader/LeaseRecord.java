package occm.core.leader;

import java.time.Duration;
import java.time.Instant;

/** The fields of a Lease. An empty holder means that it was released. */
public record LeaseRecord(
    String holder, Duration duration, Instant acquired, Instant renewed, int transitions) {}
