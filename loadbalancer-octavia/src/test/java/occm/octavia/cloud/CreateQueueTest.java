package occm.octavia.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CreateQueueTest {
  private final CreateQueue queue = new CreateQueue();

  @Test
  void twoRequestsAreInFlightAndTheOthersFollow() throws InterruptedException {
    var sent = new CopyOnWriteArrayList<Integer>();
    var answers = new Semaphore(0);
    var threads =
        IntStream.range(0, 5)
            .mapToObj(
                index ->
                    Threads.startUntilWaiting(
                        () ->
                            queue.send(
                                () -> {
                                  sent.add(index);
                                  answers.acquireUninterruptibly();
                                  return index;
                                })))
            .toList();
    assertThat(sent).containsExactly(0, 1);
    assertThat(queue.isBusy()).isTrue();

    answers.release(5);

    for (var thread : threads) {
      thread.join();
    }
    assertThat(sent).hasSize(5);
    assertThat(queue.isBusy()).isFalse();
  }
}
