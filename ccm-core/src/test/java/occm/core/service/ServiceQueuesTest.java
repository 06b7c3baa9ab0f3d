package occm.core.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import occm.core.model.ServiceName;
import occm.core.queue.Backoff;
import occm.core.queue.Next;
import occm.core.runtime.ThreadedScheduler;
import occm.core.time.Timekeeper;
import org.junit.jupiter.api.Test;

class ServiceQueuesTest {
  @Test
  void aRegionThatHangsHoldsOnlyItsOwnWorkersAndNoServiceRunsTwiceAtOnce()
      throws InterruptedException {
    var regions = new ConcurrentHashMap<>(Map.of("stuck", "far", "waiting", "far", "fine", ""));
    var begun = new LinkedBlockingQueue<String>();
    var release = new CompletableFuture<Next>();
    var meters = new SimpleMeterRegistry();
    var scheduler = new ThreadedScheduler(Timekeeper.system(), meters);
    var queues =
        new ServiceQueues(
            service -> regions.get(service.name()),
            service -> {
              begun.add(service.name());
              return service.name().equals("stuck") ? release.join() : new Next.Done();
            });
    List.of("", "far")
        .forEach(
            region ->
                queues.open(
                    scheduler,
                    region,
                    1,
                    new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(1))));
    scheduler.start();
    queues.add(new ServiceName("default", "stuck"));
    assertThat(begun.take()).isEqualTo("stuck");

    regions.put("stuck", "");
    Stream.of("waiting", "stuck", "fine")
        .forEach(name -> queues.add(new ServiceName("default", name)));
    assertThat(begun.take()).isEqualTo("fine");

    release.complete(new Next.Done());
    assertThat(List.of(begun.take(), begun.take())).containsExactlyInAnyOrder("waiting", "stuck");
    assertThat(scheduler.stop(Duration.ofMinutes(1), Duration.ZERO)).isTrue();
  }
}
