package occm.core.events;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Optional;
import occm.core.events.EventSeries.Topic;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;

/** Folds repeats into one Event, and keeps a failing object from flooding the API server. */
final class EventAggregator {
  private static final int TOPICS_REMEMBERED = 2048;
  private static final int LONGEST_MESSAGE = 2048;
  private static final int LONGEST_OBJECT_NAME = 200;
  // Messages with a request ID never repeat, so limit how many separate Events one topic creates.
  private static final int SERIES_BURST = 10;
  private static final double SERIES_PER_SECOND = 1.0 / 600;
  private static final int WRITE_BURST = 25;
  private static final double WRITES_PER_SECOND = 1.0 / 60;

  private record History(EventSeries latest, TokenBucket newSeries, TokenBucket writes) {}

  private final String source;
  private final Timekeeper time;
  private final LinkedHashMap<Topic, History> topics = new LinkedHashMap<>();
  private long lastStamp;

  EventAggregator(String source, Timekeeper time) {
    this.source = source;
    this.time = time;
  }

  /** What to write for this occurrence, or nothing if it is only counted for now. */
  synchronized Optional<EventSeries> add(Topic topic, String text) {
    var message =
        text.length() > LONGEST_MESSAGE ? text.substring(0, LONGEST_MESSAGE) + "..." : text;
    var history = topics.get(topic);
    if (history == null) {
      history =
          new History(
              begin(topic, message),
              new TokenBucket(SERIES_PER_SECOND, SERIES_BURST - 1, time),
              new TokenBucket(WRITES_PER_SECOND, WRITE_BURST, time));
    } else {
      var last = history.latest();
      var series =
          !last.message().equals(message) && history.newSeries().tryTake()
              ? begin(topic, message)
              : new EventSeries(
                  last.name(),
                  source,
                  topic,
                  message,
                  last.count() + 1,
                  last.first(),
                  time.instant());
      history = new History(series, history.newSeries(), history.writes());
    }
    topics.putLast(topic, history);
    if (topics.size() > TOPICS_REMEMBERED) {
      topics.pollFirstEntry();
    }
    return history.writes().tryTake() ? Optional.of(history.latest()) : Optional.empty();
  }

  private EventSeries begin(Topic topic, String message) {
    var now = time.instant();
    // kubectl orders the events of one second by name, so the stamps in names must increase.
    lastStamp = Math.max(lastStamp + 1, ChronoUnit.NANOS.between(Instant.EPOCH, now));
    var object = topic.about().name();
    var prefix = object.length() > LONGEST_OBJECT_NAME ? topic.about().uid() : object;
    return new EventSeries(
        prefix + "." + Long.toHexString(lastStamp), source, topic, message, 1, now, now);
  }
}
