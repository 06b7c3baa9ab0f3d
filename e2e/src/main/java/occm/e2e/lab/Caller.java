package occm.e2e.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Makes calls from one place in the lab, through one process that stays running. */
public final class Caller implements AutoCloseable {
  private static final Duration BETWEEN_CALLS = Duration.ofMillis(100);
  private static final Duration LONGEST_HOLD = Duration.ofMinutes(10);

  private final JsonMapper json = new JsonMapper();
  private final AtomicInteger ids = new AtomicInteger();
  private final Map<Integer, CompletableFuture<JsonNode>> pending = new ConcurrentHashMap<>();
  private final Process process;

  Caller(List<String> command, Map<String, String> environment) {
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(environment);
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Thread.ofPlatform().daemon().start(this::readResults);
  }

  /** Makes the call so many times, ten a second. */
  public CompletableFuture<List<Reply>> call(Call call, int times) {
    return callWhile(call, made -> made < times);
  }

  /** Makes the call ten times a second until the condition holds, without waiting for answers. */
  public CompletableFuture<List<Reply>> callUntil(Call call, BooleanSupplier done) {
    return callWhile(call, _ -> !done.getAsBoolean());
  }

  /**
   * Repeats a request on one TCP connection, five times a second, until one fails. The reply is
   * timed to the last answer.
   */
  public CompletableFuture<Reply> hold(Call call) {
    return send(call, true);
  }

  private CompletableFuture<List<Reply>> callWhile(Call call, IntPredicate more) {
    return CompletableFuture.supplyAsync(
        () -> {
          var replies = new ArrayList<CompletableFuture<Reply>>();
          long start = System.nanoTime();
          while (more.test(replies.size())) {
            replies.add(send(call, false));
            LockSupport.parkNanos(
                start + replies.size() * BETWEEN_CALLS.toNanos() - System.nanoTime());
          }
          return replies.stream().map(CompletableFuture::join).toList();
        },
        Thread::startVirtualThread);
  }

  private synchronized CompletableFuture<Reply> send(Call call, boolean hold) {
    int id = ids.incrementAndGet();
    var result = new CompletableFuture<JsonNode>();
    pending.put(id, result);
    var line =
        Map.of(
            "id",
            id,
            "address",
            call.address(),
            "port",
            call.port(),
            "transport",
            call.transport().name(),
            "source",
            call.source(),
            "serverName",
            call.serverName(),
            "hold",
            hold,
            "seconds",
            call.timeout().toMillis() / 1000.0);
    var began = Instant.now();
    try {
      process.getOutputStream().write((json.writeValueAsString(line) + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException("The lab's caller has ended.", e);
    }
    var limit = hold ? LONGEST_HOLD : call.timeout().plusMinutes(1);
    return result
        .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
        .thenApply(
            ended ->
                new Reply(
                    began,
                    Duration.ofMillis(ended.path("millis").asLong()),
                    ended.path("answer"),
                    ended.path("error").asString("")));
  }

  /** A broken caller fails its calls, so that none is mistaken for a refused connection. */
  private void readResults() {
    var other = new StringBuilder();
    process
        .inputReader(UTF_8)
        .lines()
        .forEach(
            line -> {
              if (line.startsWith("{")) {
                var result = json.readTree(line);
                requireNonNull(pending.remove(result.path("id").asInt())).complete(result);
              } else {
                other.append('\n').append(line);
              }
            });
    var failure = new IllegalStateException("The lab's caller has ended." + other);
    pending.values().forEach(result -> result.completeExceptionally(failure));
  }

  @Override
  public void close() {
    process.toHandle().destroy();
  }
}
