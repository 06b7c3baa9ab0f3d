package occm.core.events;

/** Where events are stored. */
@FunctionalInterface
public interface EventSink {
  /** Creates or updates the series, or throws a {@code ProblemException}. */
  void write(EventSeries series);
}
