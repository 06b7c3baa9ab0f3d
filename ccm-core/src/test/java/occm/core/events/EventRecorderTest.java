package occm.core.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import occm.core.events.EventSeries.Topic;
import occm.core.model.ObjectRef;
import occm.core.problem.ProblemException;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.Test;

class EventRecorderTest {
  private static final ObjectRef WEB = new ObjectRef("v1", "Service", "default", "web", "uid");
  private static final Topic FAILED = new Topic(WEB, "Warning", "Failed");

  private final ManualTime time = new ManualTime();
  private final EventAggregator aggregator = new EventAggregator("service-controller", time);

  @Test
  void aRepeatCountsOnTheSameEvent() {
    var first = aggregator.add(FAILED, "No quota.").orElseThrow();
    time.advance(Duration.ofSeconds(5));

    assertThat(aggregator.add(FAILED, "No quota."))
        .contains(
            new EventSeries(
                first.name(),
                "service-controller",
                FAILED,
                "No quota.",
                2,
                first.first(),
                time.instant()));
  }

  @Test
  void aFloodOfDistinctMessagesMakesFewEventsAndLosesNoCount() {
    var written =
        IntStream.range(0, 1000)
            .mapToObj(i -> aggregator.add(FAILED, "req-" + i))
            .flatMap(Optional::stream)
            .toList();
    time.advance(Duration.ofMinutes(1));

    assertThat(written).hasSize(25);
    assertThat(written.stream().map(EventSeries::name).distinct()).hasSize(10);
    assertThat(aggregator.add(FAILED, "last").orElseThrow())
        .extracting(EventSeries::message, EventSeries::count)
        .containsExactly("last", 992);
  }

  @Test
  void aFloodOfFailuresDoesNotSilenceTheRecovery() {
    IntStream.range(0, 100).forEach(_ -> aggregator.add(FAILED, "No quota."));

    assertThat(aggregator.add(new Topic(WEB, "Normal", "Ensured"), "Ready.")).isPresent();
  }

  @Test
  void theLongestNodeNameStillGivesAValidEventName() {
    var node = new ObjectRef("v1", "Node", "", "n".repeat(253), "uid");

    var series =
        aggregator.add(new Topic(node, "Normal", "Synced"), "x".repeat(100_000)).orElseThrow();

    assertThat(series.name()).hasSizeLessThanOrEqualTo(253);
    assertThat(series.message()).hasSizeLessThan(2100);
  }

  @Test
  void aStalledServerBlocksNoCallerAndKeepsOnlyTheNewestEvents() throws InterruptedException {
    var gate = new Semaphore(0);
    var written = new CopyOnWriteArrayList<String>();
    EventSink sink =
        series -> {
          gate.acquireUninterruptibly();
          written.add(series.topic().reason());
          throw new ProblemException("Down", "No answer.", "");
        };
    var recorder = new EventRecorder("test", sink, time);

    IntStream.range(0, 3000).forEach(i -> recorder.normal(WEB, "Reason" + i, "text"));
    gate.release(3000);

    assertThat(recorder.flush(Duration.ofMinutes(1))).isTrue();
    assertThat(written).hasSize(2049).endsWith("Reason2999");
  }
}
