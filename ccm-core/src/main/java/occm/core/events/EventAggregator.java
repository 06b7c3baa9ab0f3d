package occm.core.events;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import occm.core.events.EventSeries.Topic;
import occm.core.text.Printable;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;

/** Folds repeats into one Event, and keeps a failing object from flooding the API server. */
final class EventAggregator {
  private static final int TOPICS_REMEMBERED = 8192;
  private static final int LONGEST_MESSAGE = 2048;
  private static final int LONGEST_OBJECT_NAME = 200;
  // A message may vary in a way that Repeats does not know, so limit the Events of one topic.
  private static final int SERIES_BURST = 10;
  private static final double SERIES_PER_SECOND = 1.0 / 600;
  private static final int WRITE_BURST = 25;
  private static final double WRITES_PER_SECOND = 1.0 / 60;

  /** An Event that exists. The fingerprint is hashed, so that no message stays in memory. */
  private record Tally(int fingerprint, String name, int count, Instant first) {}

  /** A topic's Events, the one that occurred last at the end. */
  private record History(List<Tally> tallies, TokenBucket newSeries, TokenBucket writes) {}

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
    var message = Printable.line(text, LONGEST_MESSAGE);
    int fingerprint = Repeats.fingerprint(message).hashCode();
    var history = historyOf(topic);
    var tallies = history.tallies();
    var before =
        tallies.stream()
            .filter(tally -> tally.fingerprint() == fingerprint)
            .findFirst()
            .orElseGet(() -> history.newSeries().tryTake() ? begin(topic) : tallies.getLast());
    var tally = new Tally(fingerprint, before.name(), before.count() + 1, before.first());
    tallies.remove(before);
    tallies.add(tally);
    if (tallies.size() > SERIES_BURST) {
      tallies.removeFirst();
    }
    return history.writes().tryTake() || tally.count() == 1
        ? Optional.of(
            new EventSeries(
                tally.name(), source, topic, message, tally.count(), tally.first(), time.instant()))
        : Optional.empty();
  }

  private History historyOf(Topic topic) {
    var history =
        topics.computeIfAbsent(
            topic,
            _ ->
                new History(
                    new ArrayList<>(1),
                    new TokenBucket(SERIES_PER_SECOND, SERIES_BURST, time),
                    new TokenBucket(WRITES_PER_SECOND, WRITE_BURST, time)));
    topics.putLast(topic, history);
    if (topics.size() > TOPICS_REMEMBERED) {
      topics.pollFirstEntry();
    }
    return history;
  }

  private Tally begin(Topic topic) {
    var now = time.instant();
    // kubectl orders the events of one second by name, so the stamps in names must increase.
    lastStamp = Math.max(lastStamp + 1, ChronoUnit.NANOS.between(Instant.EPOCH, now));
    var object = topic.about().name();
    var prefix = object.length() > LONGEST_OBJECT_NAME ? topic.about().uid() : object;
    return new Tally(0, prefix + "." + Long.toHexString(lastStamp), 0, now);
  }
}
