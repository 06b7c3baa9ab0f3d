package occm.core.events;

import java.time.Instant;
import occm.core.model.ObjectRef;

/** One Event object, which stands for {@code count} occurrences. */
public record EventSeries(
    String name,
    String source,
    Topic topic,
    String message,
    int count,
    Instant first,
    Instant last) {
  /** What the repeats of an event have in common. The type is Normal or Warning. */
  public record Topic(ObjectRef about, String type, String reason) {}
}
