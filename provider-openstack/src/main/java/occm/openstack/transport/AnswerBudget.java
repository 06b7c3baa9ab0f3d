package occm.openstack.transport;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Bounds the bytes of all answers that are being read at one time.
 *
 * <p>Answers share a pool. When that is empty, one answer may read on up to the limit, and the
 * others wait. That one never waits for memory, so half-read answers cannot block each other.
 */
public final class AnswerBudget {
  /** Each answer may read this much at once, so that large answers do not hold up small ones. */
  static final int FREE_BYTES = 128 << 10;

  private static final int CHUNK_BYTES = 16 << 10;

  private final int limitMebibytes;
  private long pool;
  private boolean overdrawn;

  private AnswerBudget(int limitMebibytes) {
    this.limitMebibytes = limitMebibytes;
    this.pool = limit() / 2;
  }

  /** One answer may take an eighth of the heap, since decoding it takes several times its size. */
  public static AnswerBudget forHeap(long heapBytes) {
    return new AnswerBudget(Math.clamp(Math.round(heapBytes / 8.0 / (1 << 20)), 1, 32));
  }

  public static AnswerBudget forThisProcess() {
    return forHeap(Runtime.getRuntime().maxMemory());
  }

  /** Reads to the end, and stops reading while the budget is used up. */
  String read(InputStream body) throws IOException, InterruptedException {
    var share = new Share();
    try {
      return new String(readBytes(body, share), StandardCharsets.UTF_8);
    } finally {
      release(share);
    }
  }

  private byte[] readBytes(InputStream body, Share share) throws IOException, InterruptedException {
    var chunks = new ArrayList<byte[]>();
    for (int size = 0; ; ) {
      var chunk = body.readNBytes(CHUNK_BYTES);
      chunks.add(chunk);
      size += chunk.length;
      if (size > limit()) {
        throw new AnswerTooLargeException(limitMebibytes);
      }
      if (chunk.length < CHUNK_BYTES) {
        return joined(chunks, size);
      }
      if (size > FREE_BYTES) {
        reserveChunk(share);
      }
    }
  }

  private synchronized void reserveChunk(Share share) throws InterruptedException {
    while (!share.overdraws) {
      if (pool >= CHUNK_BYTES) {
        pool -= CHUNK_BYTES;
        share.fromPool += CHUNK_BYTES;
        return;
      }
      if (overdrawn) {
        wait();
      } else {
        overdrawn = true;
        share.overdraws = true;
      }
    }
  }

  private synchronized void release(Share share) {
    pool += share.fromPool;
    overdrawn &= !share.overdraws;
    notifyAll();
  }

  private int limit() {
    return limitMebibytes << 20;
  }

  private static byte[] joined(List<byte[]> chunks, int size) {
    var whole = ByteBuffer.allocate(size);
    chunks.forEach(whole::put);
    return whole.array();
  }

  /** What one answer holds of the budget. */
  private static final class Share {
    long fromPool;
    boolean overdraws;
  }
}
