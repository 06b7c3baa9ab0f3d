package occm.openstack.session;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Function;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.text.Printable;
import occm.core.time.Timekeeper;
import occm.openstack.access.Credentials;
import occm.openstack.access.EndpointChoice;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.api.ServiceType;
import occm.openstack.session.Keystone.Kind;
import occm.openstack.session.Keystone.LoginResult;
import occm.openstack.transport.Transport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one valid token for all callers. New credentials from a changed file are "offered", and
 * replace the active ones only once they have logged in to the same project and region.
 */
final class Tokens {
  private record Refusal(Account account, Kind kind) {}

  private static final Logger LOG = LoggerFactory.getLogger(Tokens.class);
  private static final Duration AFTER_FAILED_RENEWAL = Duration.ofSeconds(30);

  private final Keystone keystone;
  private final EndpointChoice endpoints;
  private final Timekeeper time;
  private final Runnable lookForNewCredentials;
  private final ReentrantLock loggingIn = new ReentrantLock();
  private volatile Account active;
  private volatile Account offered;
  private volatile @Nullable ActiveToken grant;
  private @Nullable Refusal warnedOf;

  Tokens(
      Account first,
      Keystone keystone,
      EndpointChoice endpoints,
      Timekeeper time,
      Runnable lookForNewCredentials) {
    this.active = first;
    this.offered = first;
    this.keystone = keystone;
    this.endpoints = endpoints;
    this.time = time;
    this.lookForNewCredentials = lookForNewCredentials;
  }

  Account active() {
    return active;
  }

  Account offered() {
    return offered;
  }

  /** Never waits. */
  void offer(Account account) {
    offered = account;
  }

  /** The last token, even if it has expired. */
  Optional<ActiveToken> last() {
    return Optional.ofNullable(grant);
  }

  ActiveToken current() {
    return current(failed -> new OpenStackException(failed.problem(), Outcome.REFUSED, 0, ""));
  }

  ActiveToken current(Function<LoginResult.Failed, ProblemException> onFailure) {
    var seen = grant;
    if (seen != null && isBefore(seen.expiresAt())) {
      return isBefore(seen.renewAt()) ? seen : renewEarly(seen);
    }
    loggingIn.lock();
    try {
      var latest = grant;
      if (latest != null && isBefore(latest.expiresAt())) {
        return latest;
      }
      if (logIn(keystone::logIn) instanceof LoginResult.Failed failed) {
        throw onFailure.apply(failed);
      }
      return requireNonNull(grant);
    } finally {
      loggingIn.unlock();
    }
  }

  /** After a 401. Callers that were refused together share one login. */
  ActiveToken replace(ActiveToken refused) {
    loggingIn.lock();
    try {
      var latest = requireNonNull(grant);
      if (latest.token().equals(refused.token()) && latest.gotAt().equals(refused.gotAt())) {
        grant = latest.expiredAt(time.elapsed());
      }
      return current();
    } finally {
      loggingIn.unlock();
    }
  }

  /**
   * Renews a token that is still valid. Other callers do not wait for this login, and a failure
   * keeps the old token.
   */
  ActiveToken renewEarly(ActiveToken seen) {
    if (loggingIn.tryLock()) {
      try {
        if (seen.equals(grant) && logIn(keystone::tryLogIn) instanceof LoginResult.Failed failed) {
          LOG.warn(
              "The token could not be renewed, and stays in use. {}", failed.problem().message());
          grant = seen.renewingAt(time.elapsed().plus(AFTER_FAILED_RENEWAL));
        }
      } finally {
        loggingIn.unlock();
      }
    }
    return requireNonNull(grant);
  }

  /** Does nothing unless there are new credentials and no login is under way. */
  void tryOffered() {
    if (loggingIn.tryLock()) {
      try {
        adoptOffered(keystone::tryLogIn);
      } finally {
        loggingIn.unlock();
      }
    }
  }

  private LoginResult logIn(BiFunction<Credentials, Transport, LoginResult> how) {
    lookForNewCredentials.run();
    var adopted = adoptOffered(how);
    if (adopted.isPresent()) {
      return adopted.get();
    }
    int rejectedBefore = active.rejections();
    var result = logIn(active, how);
    if (rejectedBefore == 0 && active.rejections() > 0) {
      // The Secret may have been updated before the password changed in Keystone, so try the new
      // credentials again now.
      var candidate = offered;
      if (!candidate.equals(active)) {
        candidate.endPause();
      }
      return adoptOffered(how).orElse(result);
    }
    return result;
  }

  private Optional<LoginResult> adoptOffered(BiFunction<Credentials, Transport, LoginResult> how) {
    var candidate = offered;
    if (candidate.equals(active)) {
      return Optional.empty();
    }
    var result = logIn(candidate, how);
    if (result instanceof LoginResult.Failed failed) {
      var refusal = new Refusal(candidate, failed.kind());
      if (!refusal.equals(warnedOf)) {
        LOG.warn(
            "The new credentials are not in use, and the old ones stay in force. {}",
            failed.problem().message());
        warnedOf = refusal;
      }
      return Optional.empty();
    }
    active = candidate;
    LOG.info("The new credentials and certificates are in use.");
    return Optional.of(result);
  }

  private LoginResult logIn(Account account, BiFunction<Credentials, Transport, LoginResult> how) {
    var result =
        account.logIn(
            (credentials, transport) ->
                requireSameProject(account, how.apply(credentials, transport)));
    if (result instanceof LoginResult.Granted(var issued)) {
      grant = ActiveToken.of(issued, account.transport(), time.elapsed());
    }
    return result;
  }

  /** Rejects a login to another project or region, where every server would seem deleted. */
  private LoginResult requireSameProject(Account account, LoginResult result) {
    var previous = grant;
    if (previous == null || !(result instanceof LoginResult.Granted(var issued))) {
      return result;
    }
    var was = previous.login();
    var now = issued.login();
    if (!now.projectId().equals(was.projectId())) {
      var cause =
          "The login is for project %s, but the controller runs in project %s."
              .formatted(Printable.line(now.projectId(), 80), Printable.line(was.projectId(), 80));
      return new LoginResult.Failed(
          Kind.REJECTED,
          new Problem(
              Reason.PROJECT_CHANGED,
              cause,
              "Restore the credentials, or restart the controller if the move is meant."));
    }
    var nova = ServiceType.COMPUTE;
    boolean losesNova =
        was.catalog().root(nova, endpoints).isPresent()
            && now.catalog().root(nova, endpoints).isEmpty();
    return losesNova && !account.equals(active)
        ? new LoginResult.Failed(Kind.REJECTED, now.catalog().missing(nova, endpoints))
        : result;
  }

  private boolean isBefore(Duration moment) {
    return time.elapsed().compareTo(moment) < 0;
  }
}
