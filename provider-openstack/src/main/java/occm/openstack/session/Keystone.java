package occm.openstack.session;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.openstack.access.Credentials;
import occm.openstack.access.Identity;
import occm.openstack.api.OpenStackException;
import occm.openstack.transport.Transport;
import occm.openstack.transport.Transport.Request;

/** Makes one login, and says whether trying the same again can help. */
final class Keystone {
  sealed interface LoginResult {
    record Granted(IssuedToken issued) implements LoginResult {}

    record Failed(Kind kind, Problem problem) implements LoginResult {}
  }

  enum Kind {
    /**
     * Keystone rejected the credentials. Each further try may count towards locking the account.
     */
    REJECTED,
    /** Keystone's certificate is not trusted, so the credentials were never sent. */
    UNTRUSTED,
    UNAVAILABLE
  }

  private static final String METRIC = "token_create";
  private static final Duration LONGEST_TRIAL = Duration.ofSeconds(15);

  private final Channel channel;
  private final Duration timeout;

  Keystone(Channel channel, Duration timeout) {
    this.channel = channel;
    this.timeout = timeout;
  }

  LoginResult logIn(Credentials credentials, Transport transport) {
    var request = request(credentials, timeout);
    return judge(
        credentials,
        () -> channel.send(METRIC, Channel.Purpose.LOGIN, transport, request, () -> {}));
  }

  /** One short attempt, for use while the current token is still valid. */
  LoginResult tryLogIn(Credentials credentials, Transport transport) {
    var request = request(credentials, Collections.min(List.of(timeout, LONGEST_TRIAL)));
    return judge(
        credentials,
        () -> channel.sendOnce(METRIC, Channel.Purpose.LOGIN, transport, request, () -> {}));
  }

  private static Request request(Credentials credentials, Duration timeout) {
    var uri = credentials.keystone().resolve(isV2(credentials) ? "tokens" : "auth/tokens");
    return new Request("POST", uri, Map.of(), LoginBodies.of(credentials), timeout);
  }

  private static LoginResult judge(Credentials credentials, Supplier<Exchange> login) {
    var secret = credentials.identity().secret();
    try {
      return switch (login.get()) {
        case Exchange.Broken broken ->
            new LoginResult.Failed(
                broken.isUntrusted() ? Kind.UNTRUSTED : Kind.UNAVAILABLE,
                broken.failure(secret).problem());
        case Exchange.Answered answered when answered.isSuccess() -> read(credentials, answered);
        case Exchange.Answered answered when isRejection(answered) ->
            new LoginResult.Failed(
                Kind.REJECTED,
                new Problem(
                    Reason.LOGIN_REJECTED,
                    "The login was rejected. " + answered.cause(secret),
                    credentials.advice()));
        case Exchange.Answered answered
            when answered.status() < 500 && answered.status() != 407 && answered.status() != 429 ->
            new LoginResult.Failed(
                Kind.UNAVAILABLE,
                new Problem(
                    Reason.LOGIN_FAILED,
                    answered.cause(secret),
                    "Check that auth-url is the address of Keystone's v3 API."));
        case Exchange.Answered answered ->
            new LoginResult.Failed(Kind.UNAVAILABLE, answered.failure(secret).problem());
      };
    } catch (OpenStackException notSent) {
      return new LoginResult.Failed(Kind.UNAVAILABLE, notSent.problem());
    }
  }

  /** Keystone answers 404 for an application credential or a trust that does not exist. */
  private static boolean isRejection(Exchange.Answered answered) {
    return answered.status() == 401
        || (Set.of(400, 403, 404).contains(answered.status())
            && answered.fault().dialect() == Fault.Dialect.KEYSTONE);
  }

  private static LoginResult read(Credentials credentials, Exchange.Answered answered) {
    var issued =
        isV2(credentials)
            ? IssuedToken.fromV2(answered.response())
            : IssuedToken.fromV3(answered.response());
    var login = issued.login();
    if (!issued.token().revealed().matches("[!-~]++")
        || (login.userId().isEmpty() && login.projectId().isEmpty())) {
      return new LoginResult.Failed(
          Kind.UNAVAILABLE, answered.unreadable("with no token").problem());
    }
    if (login.projectId().isEmpty()) {
      return new LoginResult.Failed(
          Kind.REJECTED,
          new Problem(
              Reason.LOGIN_REJECTED,
              "Keystone gave a token that is for no project.",
              "Set tenant-id or tenant-name in [Global]."));
    }
    return new LoginResult.Granted(issued);
  }

  private static boolean isV2(Credentials credentials) {
    return credentials.identity() instanceof Identity.V2Password;
  }
}
