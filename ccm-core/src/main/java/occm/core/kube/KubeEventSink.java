package occm.core.kube;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventSource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import occm.core.events.EventSeries;
import occm.core.events.EventSink;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;

/** Writes events of the core group, the only ones that upstream's role may write. */
public final class KubeEventSink implements EventSink {
  private static final int MOST_TRIES = 12;
  private static final Duration PAUSE = Duration.ofSeconds(10);

  private final KubernetesClient client;
  private final Timekeeper time;

  public KubeEventSink(KubernetesClient client, Timekeeper time) {
    this.client = client;
    this.time = time;
  }

  /** Outlasts a restart of the API server, or a spell in which it sheds load. */
  @Override
  public void write(EventSeries series) {
    var event = event(series);
    for (int tries = 1; ; tries++) {
      try {
        if (series.count() == 1 || !patch(event)) {
          client.v1().events().resource(event).create();
        }
        return;
      } catch (KubernetesClientException failure) {
        int code = failure.getCode();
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
  private boolean patch(Event event) {
    var changed =
        Map.of(
            "count",
            event.getCount(),
            "lastTimestamp",
            event.getLastTimestamp(),
            "message",
            event.getMessage());
    try {
      // Without the object, fabric8 would get the Event first, which upstream's role does not
      // allow.
      client
          .v1()
          .events()
          .resource(event)
          .patch(
              PatchContext.of(PatchType.JSON_MERGE),
              client.getKubernetesSerialization().asJson(changed));
      return true;
    } catch (KubernetesClientException failure) {
      if (failure.getCode() == 404) {
        return false;
      }
      throw failure;
    }
  }

  private static Event event(EventSeries series) {
    var about = series.topic().about();
    var meta = new ObjectMeta();
    meta.setName(series.name());
    meta.setNamespace(about.namespace().isEmpty() ? "default" : about.namespace());
    var involved = new ObjectReference();
    involved.setApiVersion(about.apiVersion());
    involved.setKind(about.kind());
    involved.setNamespace(about.namespace());
    involved.setName(about.name());
    involved.setUid(about.uid());
    var event = new Event();
    event.setMetadata(meta);
    event.setInvolvedObject(involved);
    event.setType(series.topic().type());
    event.setReason(series.topic().reason());
    event.setMessage(series.message());
    event.setCount(series.count());
    event.setFirstTimestamp(series.first().truncatedTo(ChronoUnit.SECONDS).toString());
    event.setLastTimestamp(series.last().truncatedTo(ChronoUnit.SECONDS).toString());
    event.setSource(new EventSource(series.source(), null));
    event.setReportingComponent(series.source());
    return event;
  }
}
