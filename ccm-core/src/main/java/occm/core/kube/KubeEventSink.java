package occm.core.kube;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventSource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import occm.core.events.EventSeries;
import occm.core.events.EventSink;
import occm.core.problem.ProblemException;

/** Writes events of the core group, the only ones that upstream's role may write. */
public final class KubeEventSink implements EventSink {
  private final KubernetesClient client;

  public KubeEventSink(KubernetesClient client) {
    this.client = client;
  }

  @Override
  public void write(EventSeries series) {
    var event = event(series);
    try {
      if (series.count() == 1 || !patch(event)) {
        client.v1().events().resource(event).create();
      }
    } catch (KubernetesClientException failure) {
      throw new ProblemException(KubeProblems.of("record an event", failure));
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
