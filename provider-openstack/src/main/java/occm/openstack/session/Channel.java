package occm.openstack.session;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.queue.Backoff;
import occm.core.safety.WriteGuard;
import occm.core.text.Printable;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.transport.Transport;
import occm.openstack.transport.Transport.Request;
import occm.openstack.transport.Transport.Response;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends requests to one OpenStack service. It limits concurrency, records metrics, and retries when
 * that is safe.
 */
final class Channel {
  /** Decides what may be repeated and logged. */
  enum Purpose {
    READ,
    WRITE,
    LOGIN
  }

  private static final Logger LOG = LoggerFactory.getLogger(Channel.class);
  private static final int MOST_ATTEMPTS = 4;
  private static final int MOST_TIMEOUTS = 2;
  private static final int MOST_REDIRECTS = 3;
  private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(400), Duration.ofSeconds(2));

  private final String service;
  private final SessionContext context;
  private final ApiMetrics metrics;
  private final Semaphore inFlight;
  private final RetryAfter retryAfter;
  private final String userAgent;

  Channel(String service, int mostInFlight, SessionContext context, ApiMetrics metrics) {
    this.service = service;
    this.context = context;
    this.metrics = metrics;
    this.inFlight = new Semaphore(mostInFlight, true);
    this.retryAfter = new RetryAfter(service, context.time());
    this.userAgent = context.userAgent();
  }

  /**
   * Sends with retries, and returns the last attempt. The guard is checked before each attempt,
   * after any wait.
   */
  Exchange send(
      String name, Purpose purpose, Transport transport, Request request, WriteGuard guard) {
    int timeouts = 0;
    for (int attempt = 1; ; attempt++) {
      var exchange = sendOnce(name, purpose, transport, request, guard);
      timeouts += exchange.outcome() == Outcome.TIMED_OUT ? 1 : 0;
      if (attempt == MOST_ATTEMPTS
          || timeouts == MOST_TIMEOUTS
          || !mayRepeat(exchange, purpose)
          || retryAfter.isFarOff()) {
        return exchange;
      }
      var jittered = BACKOFF.jitteredAfter(attempt, context.random());
      try {
        context.time().sleep(retryAfter.remaining().plus(jittered));
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        return exchange;
      }
    }
  }

  Exchange sendOnce(
      String name, Purpose purpose, Transport transport, Request request, WriteGuard guard) {
    var exchange = attempt(name, purpose, transport, withCommonHeaders(request), guard);
    for (int hop = 0;
        hop < MOST_REDIRECTS && exchange instanceof Exchange.Answered answered;
        hop++) {
      var moved = Redirects.follow(answered.request(), answered.response());
      if (moved.isEmpty()) {
        break;
      }
      exchange = attempt(name, purpose, transport, moved.get(), guard);
    }
    return exchange;
  }

  private Exchange attempt(
      String name, Purpose purpose, Transport transport, Request request, WriteGuard guard) {
    try {
      retryAfter.await();
      inFlight.acquire();
      try {
        guard.check();
        var start = context.time().elapsed();
        var exchange = exchange(transport, request);
        observe(name, purpose, request, exchange, context.time().elapsed().minus(start));
        return exchange;
      } finally {
        inFlight.release();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      var problem =
          new Problem(
              Reason.INTERRUPTED, "A request to " + service + " was abandoned at shutdown.", "");
      throw new OpenStackException(problem, Outcome.UNKNOWN, 0, "");
    }
  }

  private Exchange exchange(Transport transport, Request request) throws InterruptedException {
    try {
      Response response = transport.send(request);
      retryAfter.heed(response);
      return new Exchange.Answered(service, request, response);
    } catch (IOException failure) {
      return new Exchange.Broken(service, request, failure);
    }
  }

  private static boolean mayRepeat(Exchange exchange, Purpose purpose) {
    return switch (exchange) {
      case Exchange.Answered answered ->
          switch (answered.status()) {
            case 429, 503 -> true;
            case 408, 500, 502, 504 -> purpose != Purpose.WRITE;
            default -> false;
          };
      case Exchange.Broken broken ->
          !broken.isUntrusted()
              && !broken.isTooLarge()
              && (purpose != Purpose.WRITE || broken.outcome() == Outcome.REFUSED);
    };
  }

  private Request withCommonHeaders(Request request) {
    var headers = new HashMap<>(Map.of("Accept", "application/json", "User-Agent", userAgent));
    if (!request.body().isEmpty()) {
      headers.put("Content-Type", "application/json");
    }
    headers.putAll(request.headers());
    return new Request(request.method(), request.uri(), headers, request.body(), request.timeout());
  }

  /** Answers are not logged: a server's metadata, for one, may hold its owner's secrets. */
  private void observe(
      String name, Purpose purpose, Request request, Exchange exchange, Duration took) {
    metrics.count(
        name, took, exchange instanceof Exchange.Answered answered ? answered.status() : 0);
    if (purpose == Purpose.WRITE
        && exchange instanceof Exchange.Answered answered
        && answered.isSuccess()) {
      LOG.atInfo()
          .addKeyValue("requestID", answered.requestId())
          .log(
              "{} accepted {} {}",
              answered.service(),
              request.method(),
              request.uri().getRawPath());
    }
    if (LOG.isTraceEnabled()) {
      var result =
          switch (exchange) {
            case Exchange.Answered answered ->
                "%d, %d characters %s"
                    .formatted(
                        answered.status(),
                        answered.response().body().length(),
                        answered.requestId());
            case Exchange.Broken broken -> broken.error().getClass().getSimpleName();
          };
      var sent = purpose == Purpose.WRITE ? " " + Printable.line(request.body(), 4000) : "";
      LOG.trace("{}{} -> {} in {} ms", request, sent, result, took.toMillis());
    }
  }
}
