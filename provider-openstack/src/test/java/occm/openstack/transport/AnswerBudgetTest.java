package occm.openstack.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class AnswerBudgetTest {
  private static final int MIB = 1 << 20;
  private static final int ANSWERS = 16;

  private final AnswerBudget budget = AnswerBudget.forHeap(16 * MIB);
  private final AtomicLong bytesRead = new AtomicLong();
  private final CountDownLatch mayEnd = new CountDownLatch(1);
  private final List<Thread> readers = new ArrayList<>();
  private final List<FutureTask<String>> answers = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"4, 1", "95, 12", "256, 32", "1024, 32"})
  void theLimitFollowsTheHeap(long heapMebibytes, int limitMebibytes) throws Exception {
    var sized = AnswerBudget.forHeap(heapMebibytes * MIB);
    assertThat(sized.read(bytes(limitMebibytes * MIB)).length()).isEqualTo(limitMebibytes * MIB);
    assertThatThrownBy(() -> sized.read(bytes(limitMebibytes * MIB + 1)))
        .hasMessageContaining("limit of " + limitMebibytes + " MiB");
  }

  @Test
  void largeAnswersStayWithinOneBudgetAndAllFinish() throws Exception {
    startLargeAnswers();

    // Each may also hold the chunk that it has read and not yet got room for.
    assertThat(bytesRead.get())
        .isLessThan(3L * MIB + ANSWERS * (AnswerBudget.FREE_BYTES + 20_000L));
    mayEnd.countDown();
    for (var answer : answers) {
      assertThat(answer.get().length()).isEqualTo(2 * MIB);
    }
  }

  @Test
  void aSmallAnswerPassesLargeOnesAndThoseThatAreAbandonedFreeTheirShare() throws Exception {
    startLargeAnswers();
    assertThat(budget.read(bytes(AnswerBudget.FREE_BYTES))).hasSize(AnswerBudget.FREE_BYTES);

    readers.forEach(Thread::interrupt);

    assertThat(budget.read(bytes(2 * MIB)).length()).isEqualTo(2 * MIB);
  }

  @Test
  void aCharacterMaySpanTwoChunks() throws Exception {
    var text = "€".repeat(20_000);
    assertThat(budget.read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8))))
        .isEqualTo(text);
  }

  /** Returns once each waits, for the budget or for its last byte. */
  private void startLargeAnswers() throws InterruptedException {
    for (int i = 0; i < ANSWERS; i++) {
      var answer = new FutureTask<>(() -> budget.read(new StallingBody()));
      var reader = Thread.ofPlatform().daemon().start(answer);
      answers.add(answer);
      readers.add(reader);
      while (reader.getState() != Thread.State.WAITING) {
        Thread.sleep(1);
      }
    }
  }

  private static InputStream bytes(int count) {
    return new ByteArrayInputStream(new byte[count]);
  }

  /** Gives 2 MiB, and ends when the test lets it. */
  private final class StallingBody extends InputStream {
    private int left = 2 * MIB;

    @Override
    public int read() {
      throw new UnsupportedOperationException();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws InterruptedIOException {
      int count = Math.min(left, length);
      left -= count;
      bytesRead.addAndGet(count);
      if (count > 0 || length == 0) {
        return count;
      }
      try {
        mayEnd.await();
        return -1;
      } catch (InterruptedException _) {
        throw new InterruptedIOException();
      }
    }
  }
}
