package occm.octavia.cloud.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.octavia.cloud.Threads;
import org.junit.jupiter.api.Test;

class BatchedReadTest {
  private final List<List<String>> calls = new CopyOnWriteArrayList<>();
  private final Semaphore answers = new Semaphore(0);
  private final BatchedRead<String> read =
      new BatchedRead<>(
          values -> {
            calls.add(values);
            answers.acquireUninterruptibly();
            if (values.contains("bad")) {
              throw new ProblemException(Reason.OPEN_STACK_REFUSED, "No.", "");
            }
            return values;
          });

  /** Returns once the caller waits, for its own call or for another's. */
  private FutureTask<List<String>> ask(String value) {
    var answer = new FutureTask<>(() -> read.get(List.of(value)));
    Threads.startUntilWaiting(answer);
    return answer;
  }

  @Test
  void thoseWhoAskDuringACallShareTheNextAndNeverThatOne() throws Exception {
    var answered = Stream.of("a", "b", "c", "b").map(this::ask).toList();
    answers.release(4);
    assertThat(answered.getLast().get()).containsExactly("b", "c");
    assertThat(answered.getFirst().get()).containsExactly("a");
    assertThat(calls).hasSize(2);
  }

  @Test
  void aFailureReachesAllOfItsBatchAndNoOther() throws Exception {
    var answered = Stream.of("a", "bad", "c").map(this::ask).toList();
    answers.release(4);
    assertThatThrownBy(answered.getLast()::get).hasCauseInstanceOf(ProblemException.class);
    assertThat(answered.getFirst().get()).containsExactly("a");
    assertThat(read.get(List.of("d"))).containsExactly("d");
  }

  @Test
  void aBatchStaysShortEnoughForAUrl() throws Exception {
    var answered = IntStream.range(0, 30).mapToObj(index -> ask(index + "x".repeat(250))).toList();
    answers.release(30);
    for (var answer : answered) {
      assertThat(String.join(",", answer.get())).hasSizeLessThan(3_500);
    }
  }
}
