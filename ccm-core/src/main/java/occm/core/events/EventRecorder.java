package occm.core.events;

import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import occm.core.events.EventSeries.Topic;
import occm.core.model.ObjectRef;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Logs the events of one source at once, and writes them in the background. */
public final class EventRecorder implements Events {
  private static final Logger LOG = LoggerFactory.getLogger(EventRecorder.class);
  private static final int BACKLOG = 2048;

  private final EventAggregator aggregator;
  private final EventSink sink;
  private final ThreadPoolExecutor writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(BACKLOG),
          Thread.ofVirtual().name("events").factory(),
          new ThreadPoolExecutor.DiscardOldestPolicy());
  private final TokenBucket complaints;

  public EventRecorder(String source, EventSink sink, Timekeeper time) {
    this.aggregator = new EventAggregator(source, time);
    this.sink = sink;
    this.complaints = new TokenBucket(1.0 / 60, 1, time);
  }

  @Override
  public void normal(ObjectRef about, String reason, String message) {
    emit(Level.INFO, new Topic(about, "Normal", reason), message);
  }

  @Override
  public void warning(ObjectRef about, String reason, String message) {
    emit(Level.WARN, new Topic(about, "Warning", reason), message);
  }

  /** Stops taking events, and returns whether the queued ones were written in time. */
  public boolean flush(Duration patience) throws InterruptedException {
    writer.shutdown();
    return writer.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void emit(Level level, Topic topic, String message) {
    var about = topic.about();
    LOG.atLevel(level)
        .addKeyValue("kind", about.kind())
        .addKeyValue(
            "object",
            about.namespace().isEmpty() ? about.name() : about.namespace() + "/" + about.name())
        .addKeyValue("reason", topic.reason())
        .log("{}", message);
    synchronized (aggregator) {
      aggregator.add(topic, message).ifPresent(series -> writer.execute(() -> write(series)));
    }
  }

  private void write(EventSeries series) {
    try {
      sink.write(series);
    } catch (RuntimeException failure) {
      LOG.atLevel(complaints.tryTake() ? Level.WARN : Level.DEBUG)
          .setCause(failure)
          .log("An event is only in this log");
    }
  }
}
