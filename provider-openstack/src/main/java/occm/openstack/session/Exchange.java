package occm.openstack.session;

import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.core.text.GoDuration;
import occm.core.text.Printable;
import occm.openstack.access.Secret;
import occm.openstack.api.OpenStackException;
import occm.openstack.api.OpenStackException.Outcome;
import occm.openstack.transport.AnswerTooLargeException;
import occm.openstack.transport.Transport.Request;
import occm.openstack.transport.Transport.Response;

/** The result of one HTTP attempt, and its error message if it failed. */
sealed interface Exchange {
  Outcome outcome();

  /** The message hides {@code secret}, which the request carried. */
  OpenStackException failure(Secret secret);

  record Answered(String service, Request request, Response response) implements Exchange {
    int status() {
      return response.status();
    }

    boolean isSuccess() {
      return status() / 100 == 2;
    }

    Fault fault() {
      return Fault.of(response.body());
    }

    @Override
    public Outcome outcome() {
      return status() / 100 == 3 || status() / 100 == 4 || status() == 503
          ? Outcome.REFUSED
          : Outcome.UNKNOWN;
    }

    @Override
    public OpenStackException failure(Secret secret) {
      var fault = fault();
      boolean quota =
          status() / 100 == 4
              && (fault.type().equals("OverQuota") || fault.words().startsWith("Quota "));
      var problem =
          quota
              ? Problem.ofQuota(
                  // Neutron and Octavia both name the resource after a colon.
                  new Problem.Shortage(fault.words().replaceFirst("^[^:]*:\\s*", ""), 1),
                  cause(secret),
                  "Raise the project's quota, or free some of it.")
              : new Problem(
                  status() >= 500 ? Reason.OPEN_STACK_ERROR : Reason.OPEN_STACK_REFUSED,
                  cause(secret),
                  fix(fault));
      return new OpenStackException(problem, outcome(), status(), fault.type());
    }

    OpenStackException gone(Secret secret) {
      return new OpenStackException(
          new Problem(Reason.NOT_FOUND, cause(secret), ""), Outcome.GONE, status(), fault().type());
    }

    /** For a success whose body is not what was asked for. */
    OpenStackException unreadable(String flaw) {
      var problem =
          new Problem(
              Reason.OPEN_STACK_ERROR,
              "%s, but %s.".formatted(heading(), flaw),
              "If this lasts, check that the address is %s's and that no gateway alters its answers."
                  .formatted(service));
      return new OpenStackException(problem, Outcome.UNKNOWN, status(), "");
    }

    String cause(Secret secret) {
      var location = response.header("Location");
      var words =
          status() / 100 == 3 && !location.isEmpty()
              ? "a redirect to " + location
              : fault().words();
      var line = Printable.line(secret.maskIn(words), 500);
      return heading() + (line.isEmpty() ? "" : ": " + line) + (line.endsWith(".") ? "" : ".");
    }

    String requestId() {
      var id = response.header("X-OpenStack-Request-Id");
      return Printable.line(id.isEmpty() ? response.header("X-Compute-Request-Id") : id, 80);
    }

    private String heading() {
      var id = requestId();
      return "%s answered %d to %s%s"
          .formatted(service, status(), describe(request), id.isEmpty() ? "" : " (" + id + ")");
    }

    private String fix(Fault fault) {
      if (status() == 407) {
        return "The proxy wants a password. Check the one in HTTPS_PROXY or HTTP_PROXY.";
      }
      if (status() == 401 || status() == 403) {
        return "Check the roles of the user or application credential in this project.";
      }
      boolean misdirected =
          status() / 100 == 3 || (status() == 404 && fault.dialect() == Fault.Dialect.FOREIGN);
      return misdirected
          ? "Check %s's address, its version included, and any gateway in front of it."
              .formatted(service)
          : "";
    }
  }

  record Broken(String service, Request request, IOException error) implements Exchange {
    @Override
    public Outcome outcome() {
      if (error instanceof ConnectException
          || error instanceof HttpConnectTimeoutException
          || error instanceof SSLHandshakeException) {
        return Outcome.REFUSED;
      }
      return error instanceof HttpTimeoutException ? Outcome.TIMED_OUT : Outcome.UNKNOWN;
    }

    boolean isTooLarge() {
      return error instanceof AnswerTooLargeException;
    }

    boolean isUntrusted() {
      return causes().anyMatch(CertificateException.class::isInstance);
    }

    @Override
    public OpenStackException failure(Secret secret) {
      return new OpenStackException(
          problem(Printable.line(secret.maskIn(detail()), 200)), outcome(), 0, "");
    }

    private Problem problem(String detail) {
      var call = describe(request);
      if (isUntrusted()) {
        return new Problem(
            Reason.UNTRUSTED_CERTIFICATE,
            "%s's certificate was not accepted for %s: %s.".formatted(service, call, detail),
            "Name its authority in ca-file, and check that it is valid today for this host name.");
      }
      return switch (outcome()) {
        case REFUSED ->
            new Problem(
                Reason.OPEN_STACK_UNREACHABLE,
                "%s cannot be reached for %s: %s.".formatted(service, call, detail),
                error instanceof SSLHandshakeException
                    ? "Check that it speaks TLS, and whether it wants a client certificate (cert-file)."
                    : "Check the address, DNS, firewalls and the proxy variables.");
        case TIMED_OUT ->
            new Problem(
                Reason.OPEN_STACK_TIMEOUT,
                "%s did not answer %s within %s."
                    .formatted(service, call, GoDuration.format(request.timeout())),
                "If the cloud is always this slow, raise request-timeout in [Metadata].");
        case UNKNOWN, GONE ->
            new Problem(
                Reason.OPEN_STACK_ERROR,
                "%s's answer to %s was cut off: %s.".formatted(service, call, detail),
                isTooLarge()
                    ? "Check any gateway in front of it. If the limit is below 32 MiB, give the controller more memory."
                    : "");
      };
    }

    private String detail() {
      if (causes().anyMatch(UnresolvedAddressException.class::isInstance)) {
        return "the host name does not resolve";
      }
      return causes()
          .flatMap(cause -> Stream.ofNullable(cause.getMessage()))
          .reduce((_, deeper) -> deeper)
          .map(message -> message.replaceFirst("\\.$", ""))
          .orElse(
              error instanceof ConnectException
                  ? "the connection was refused"
                  : "the connection was closed");
    }

    private Stream<Throwable> causes() {
      var causes = new ArrayList<Throwable>();
      for (Throwable cause = error; cause != null; cause = cause.getCause()) {
        causes.add(cause);
      }
      return causes.stream();
    }
  }

  /** Without the query, which can run to kilobytes. */
  private static String describe(Request request) {
    var uri = request.uri();
    return Printable.line(
        request.method() + " " + uri.getScheme() + "://" + uri.getRawAuthority() + uri.getRawPath(),
        300);
  }
}
