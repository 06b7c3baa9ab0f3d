package occm.core.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import occm.core.events.EventSeries.Topic;
import occm.core.model.ObjectRef;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.time.ManualTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (req-0b6c1f0e-5a51-4c0e-9d55-3f4a5b6c7d8e): No. | (req-ffffffff-aaaa-4bbb-8ccc-dddddddddddd): No.
          (tx9f3c2a7d1e4b4c6a8d0f1-0065a1b2c3): No.       | (tx1a2b3c4d5e6f7a8b9c0d1-0065a1b2ff): No.
          PUT /ports/0B6C1F0E-5A51-4C0E-9D55-3F4A5B6C7D8E | PUT /ports/11111111-2222-4333-8444-555555555555
          Token 0b6c1f0e5a514c0e9d553f4a5b6c7d8e expired  | Token ffffffffaaaa4bbb8cccdddddddddddd expired
          Port 0b6c1f0e-5a...                             | Port 11111111-22...
          10.0.0.7 is taken.                              | 10.0.13.241 is taken.
          fd00:10::f816:3eff:fe01:2 is taken.             | fd00:10::9 is taken.
          Reset by 10.0.0.1:41234.                        | Reset by 10.0.0.2:5021.
          MAC fa:16:3e:01:02:03 is in use                 | MAC fa:16:3e:aa:bb:cc is in use
          Failed at 2026-01-31T23:59:59.123Z.             | Failed at 2026-02-01T00:00:04Z.
          Failed at Sat, 31 Jan 2026 23:59:59 GMT         | Failed at Sun, 1 Feb 2026 00:00:04 GMT
          Pending for 55s.                                | Pending for 1h2m3.5s.
          Pending for 1 minute.                           | Pending for 12 minutes.
          """)
  void repeatsThatDifferOnlyInIdsAddressesOrTimesAreOneEventWithACount(
      String first, String second) {
    var name = aggregator.add(FAILED, first).orElseThrow().name();

    assertThat(aggregator.add(FAILED, second).orElseThrow())
        .extracting(EventSeries::name, EventSeries::count, EventSeries::message)
        .containsExactly(name, 2, second);
  }

  @ParameterizedTest
  @CsvSource({
    "Octavia answered 409., Octavia answered 500.",
    "Port 80 is taken., Port 443 is taken.",
    "Node w1 has no address., Node w2 has no address.",
    "10.244.1.0/24 is not routed., 10.244.12.0/24 is not routed.",
    "fd44:0:0:1::/64 is not routed., fd44:0:0:2::/64 is not routed."
  })
  void twoFailuresThatAlternateForAnHourAreTwoEvents(String one, String other) {
    var counts = new HashMap<String, Integer>();
    for (int i = 0; i < 60; i++) {
      var message = "(req-%s) %s".formatted(new UUID(i, i), i % 2 == 0 ? one : other);
      aggregator
          .add(FAILED, message)
          .ifPresent(series -> counts.put(series.name(), series.count()));
      time.advance(Duration.ofMinutes(1));
    }

    assertThat(counts.values()).containsExactly(30, 30);
  }

  @Test
  void aFloodOfOneFailureDoesNotSilenceTheNext() {
    IntStream.range(0, 100).forEach(_ -> aggregator.add(FAILED, "No quota."));

    assertThat(aggregator.add(FAILED, "No such subnet.")).isPresent();
  }

  @Test
  void aFloodOfDistinctMessagesMakesFewEventsAndLosesNoCount() {
    var written =
        IntStream.range(0, 1000)
            .mapToObj(i -> aggregator.add(FAILED, "Failure " + i))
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
          throw new ProblemException(Reason.OPEN_STACK_UNREACHABLE, "No answer.", "");
        };
    var recorder = new EventRecorder("test", sink, time);

    IntStream.range(0, 3000).forEach(i -> recorder.normal(WEB, "Reason" + i, "text"));
    gate.release(3000);

    assertThat(recorder.flush(Duration.ofMinutes(1))).isTrue();
    assertThat(written).hasSize(2049).endsWith("Reason2999");
  }
}
