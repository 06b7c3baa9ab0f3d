package occm.core.leader;

import java.time.Duration;
import java.time.Instant;

/** What a Lease says. An empty holder means that it was released. */
public record Claim(
    String holder, Duration duration, Instant acquired, Instant renewed, int transitions) {}
