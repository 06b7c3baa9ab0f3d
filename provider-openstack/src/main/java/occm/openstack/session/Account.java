package occm.openstack.session;

import java.time.Duration;
import java.util.function.BiFunction;
import occm.core.queue.Backoff;
import occm.core.time.Timekeeper;
import occm.openstack.access.Credentials;
import occm.openstack.session.Keystone.Kind;
import occm.openstack.session.Keystone.LoginResult;
import occm.openstack.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * One set of credentials, and the pause before it may be tried again after a failed login. Not
 * thread-safe.
 */
final class Account {
  /** Just long enough for the callers that waited on a failed login to share its result. */
  private static final Duration AFTER_OUTAGE = Duration.ofSeconds(2);

  private static final Backoff AFTER_REJECTION =
      new Backoff(Duration.ofMinutes(1), Duration.ofMinutes(15));

  private final Credentials credentials;
  private final Transport transport;
  private final Timekeeper time;
  private LoginResult.@Nullable Failed failure;
  private Duration pausedUntil = Duration.ZERO;
  private int rejections;

  Account(Credentials credentials, Transport transport, Timekeeper time) {
    this.credentials = credentials;
    this.transport = transport;
    this.time = time;
  }

  Credentials credentials() {
    return credentials;
  }

  Transport transport() {
    return transport;
  }

  /** During a pause, gives the last failure again without asking. */
  LoginResult logIn(BiFunction<Credentials, Transport, LoginResult> keystone) {
    if (failure != null && time.elapsed().compareTo(pausedUntil) < 0) {
      return failure;
    }
    var result = keystone.apply(credentials, transport);
    switch (result) {
      case LoginResult.Granted _ -> {
        failure = null;
        rejections = 0;
      }
      case LoginResult.Failed failed -> {
        failure = failed;
        var pause =
            failed.kind() == Kind.REJECTED ? AFTER_REJECTION.after(++rejections) : AFTER_OUTAGE;
        pausedUntil = time.elapsed().plus(pause);
      }
    }
    return result;
  }

  int rejections() {
    return rejections;
  }

  void endPause() {
    failure = null;
  }
}
