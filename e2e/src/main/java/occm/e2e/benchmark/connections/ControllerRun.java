package occm.e2e.benchmark.connections;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import occm.e2e.Polling;
import occm.e2e.benchmark.connections.Change.Stage;
import occm.e2e.benchmark.connections.Change.Target;
import occm.e2e.lab.Call;
import occm.e2e.lab.Caller;
import occm.e2e.lab.Lab;
import occm.e2e.lab.LabService;
import occm.e2e.lab.Reply;
import occm.e2e.lab.Together;

/** Takes one running controller through the changes, while a client calls. */
final class ControllerRun {
  /** Long enough for HAProxy's retries, to tell a late answer from none. */
  private static final Duration CLIENT_TIMEOUT = Duration.ofSeconds(20);

  private static final Duration BEFORE = Duration.ofSeconds(2);
  private static final Duration AFTER = Duration.ofSeconds(10);
  private static final Duration STEADY = Duration.ofSeconds(20);
  private static final Duration LONGEST_EDIT = Duration.ofMinutes(1);
  private static final Duration LONGEST_CHANGE = Duration.ofMinutes(5);
  private static final int ROUND = 10;
  private static final String TO_HTTP = "x-forwarded-for=true";

  private final Lab lab;
  private final LabCluster cluster;
  private final Caller client;
  private final Map<Target, LabService> services = new ConcurrentHashMap<>();
  private final Map<Change, Losses> losses = new ConcurrentHashMap<>();
  private final Map<Change, String> notes = new ConcurrentHashMap<>();

  ControllerRun(LabCluster cluster) {
    this.cluster = cluster;
    lab = cluster.lab();
    client = lab.caller("client");
  }

  void measure(List<Change> changes) {
    // One by one, since upstream's workers can overwrite each other's security groups on a port.
    changes.stream().map(change -> change.target).distinct().forEach(this::create);
    for (var stage : Stage.values()) {
      lab.run("slow", stage == Stage.SLOW ? "30" : "0");
      Together.forEach(
          changes.stream().filter(change -> change.stage == stage).toList(), this::count);
    }
  }

  Optional<Losses> losses(Change change) {
    return Optional.ofNullable(losses.get(change));
  }

  Optional<String> note(Change change) {
    return Optional.ofNullable(notes.get(change));
  }

  private void create(Target target) {
    var service = cluster.create(target);
    services.put(target, service);
    var waiting =
        Polling.await(target + " serves")
            .pollInterval(Duration.ofSeconds(1))
            .atMost(LONGEST_CHANGE);
    waiting.until(() -> !service.ingress().isEmpty());
    // Without a monitor, a Local Service never answers a whole round.
    long enough = target == Target.LOCAL ? 1 : ROUND;
    waiting.until(
        () ->
            client.call(service.call(LabCluster.PORT), ROUND).join().stream()
                    .filter(Reply::answered)
                    .count()
                >= enough);
  }

  private void count(Change change) {
    var service = requireNonNull(services.get(change.target));
    var call = service.call(LabCluster.PORT).within(CLIENT_TIMEOUT);
    System.err.printf("%s %s begins%n", Instant.now(), change);
    var done = new AtomicBoolean();
    var replies = client.callUntil(call, done::get);
    String unfinished;
    try {
      unfinished = makeInTime(change, service, call);
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(change + " failed.", e);
    } finally {
      done.set(true);
    }
    var counted = new Losses(replies.join(), unfinished);
    losses.put(change, counted);
    System.err.printf("%s %s lost %s%n", Instant.now(), change, counted.cell());
    Stream.concat(counted.details().stream(), note(change).stream())
        .forEach(line -> System.err.println("  " + line));
  }

  /** Returns why the change did not come to its end, or an empty text. */
  private String makeInTime(Change change, LabService service, Call call)
      throws ExecutionException, InterruptedException {
    var limit = change == Change.PROTOCOL ? LONGEST_EDIT : LONGEST_CHANGE;
    var task =
        new FutureTask<>(
            () -> {
              make(change, service, call);
              return "";
            });
    Thread.sleep(BEFORE);
    Thread.startVirtualThread(task);
    try {
      task.get(limit.toSeconds(), TimeUnit.SECONDS);
    } catch (TimeoutException _) {
      task.cancel(true);
      return "not applied in " + limit.toSeconds() + " s";
    }
    Thread.sleep(AFTER);
    return "";
  }

  private void make(Change change, LabService service, Call call) throws InterruptedException {
    switch (change) {
      case NODE -> cluster.replaceNode(service);
      case RECREATE, SLOW_RECREATE -> {
        var held = client.hold(call);
        notes.put(change, Rebuild.run(lab, service).describe(held.join()));
      }
      case ROLLOUT, SLOW_ROLLOUT -> cluster.rollOut(service);
      case LOCAL -> Thread.sleep(STEADY);
      case PROTOCOL -> {
        service.annotate(TO_HTTP);
        awaitHttp(call);
      }
      case PROTOCOL_RECREATE -> {
        Rebuild.run(lab, service, TO_HTTP);
        awaitHttp(call);
      }
    }
  }

  private void awaitHttp(Call call) {
    Polling.await("a pod sees X-Forwarded-For")
        .pollInterval(Duration.ofSeconds(1))
        .forever()
        .until(
            () -> !client.call(call, 1).join().getFirst().saw("headers/x-forwarded-for").isEmpty());
  }
}
