package occm.core.kube;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import occm.core.events.EventSeries;
import occm.core.events.EventSink;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Writes events of the core group, the only ones that upstream's role may write. */
public final class KubeEventSink implements EventSink {
  private static final int MOST_TRIES = 12;
  private static final Duration PAUSE = Duration.ofSeconds(10);

  private final KubeClient client;
  private final Timekeeper time;

  public KubeEventSink(KubeClient client, Timekeeper time) {
    this.client = client;
    this.time = time;
  }

  /** Outlasts a restart of the API server, or a spell in which it sheds load. */
  @Override
  public void write(EventSeries series) {
    var namespace = series.topic().about().namespace();
    var events = KubePath.of("", namespace.isEmpty() ? "default" : namespace, "events");
    for (int tries = 1; ; tries++) {
      try {
        if (series.count() == 1 || !patch(events.child(series.name()), series)) {
          client.create(events, event(series));
        }
        return;
      } catch (KubeException failure) {
        int code = failure.code();
        if (code == 409 && tries > 1) {
          // An earlier try arrived, and its answer was lost.
          return;
        }
        if (tries == MOST_TRIES || (code > 0 && code != 429 && code < 500)) {
          throw new ProblemException(KubeProblems.of("record an event", failure));
        }
      }
      pause();
    }
  }

  private void pause() {
    try {
      time.sleep(PAUSE);
    } catch (InterruptedException _) {
      throw ProblemException.stopping();
    }
  }

  /** False if the event has expired, or was never written. */
  private boolean patch(KubePath event, EventSeries series) {
    try {
      client.patch(event, KubeClient.Patch.MERGE, changing(series));
      return true;
    } catch (KubeException failure) {
      if (failure.code() == 404) {
        return false;
      }
      throw failure;
    }
  }

  /** The fields that a repeat changes. */
  private static ObjectNode changing(EventSeries series) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("count", series.count())
        .put("lastTimestamp", series.last().truncatedTo(ChronoUnit.SECONDS).toString())
        .put("message", series.message());
  }

  private static ObjectNode event(EventSeries series) {
    var about = series.topic().about();
    var event =
        changing(series)
            .put("type", series.topic().type())
            .put("reason", series.topic().reason())
            .put("firstTimestamp", series.first().truncatedTo(ChronoUnit.SECONDS).toString())
            .put("reportingComponent", series.source());
    event.putObject("metadata").put("name", series.name());
    event.putObject("source").put("component", series.source());
    event
        .putObject("involvedObject")
        .put("apiVersion", about.apiVersion())
        .put("kind", about.kind())
        .put("namespace", about.namespace())
        .put("name", about.name())
        .put("uid", about.uid());
    return event;
  }
}
