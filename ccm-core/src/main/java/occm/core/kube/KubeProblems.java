package occm.core.kube;

import static java.util.Objects.requireNonNullElse;

import java.net.ConnectException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import org.jspecify.annotations.Nullable;

/** Turns a failed call to the API server into a Problem for the operator. */
public final class KubeProblems {
  /** The API server's words for a missing RBAC right. */
  private static final Pattern DENIAL =
      Pattern.compile(
          "User \"([^\"]*)\" cannot (\\w+) resource \"([^\"]*)\" in API group \"([^\"]*)\""
              + "(?: in the namespace \"([^\"]*)\")?");

  private KubeProblems() {}

  /**
   * Makes the call, and throws a {@link ProblemException} if it fails.
   *
   * @param action completes "Could not", such as {@code patch Node worker-0}
   */
  public static <T extends @Nullable Object> T call(String action, Supplier<T> call) {
    try {
      return call.get();
    } catch (KubeException failure) {
      throw new ProblemException(of(action, failure));
    }
  }

  /** As {@link #call}, for a caller that first looks at the status code. */
  public static Problem of(String action, KubeException failure) {
    var lead = "Could not " + action + ": ";
    var said = failure.said();
    var denial = DENIAL.matcher(said);
    if (failure.code() == 403 && denial.find()) {
      var resource =
          denial.group(3) + (denial.group(4).isEmpty() ? "" : " of API group " + denial.group(4));
      var scope = denial.group(5) == null ? "" : " in namespace " + denial.group(5);
      return new Problem(
          Reason.KUBERNETES_FORBIDDEN,
          lead
              + "%s lacks the right to %s %s%s."
                  .formatted(denial.group(1), denial.group(2), resource, scope),
          "Add that verb and resource to its role.");
    }
    if (failure.code() == 401) {
      return new Problem(
          Reason.KUBERNETES_UNAUTHORIZED,
          lead + "the API server rejected the credentials.",
          "Check that the token or client certificate is this cluster's and has not expired.");
    }
    if (failure.code() > 0) {
      return new Problem(
          failure.code() == 409 ? Reason.KUBERNETES_CONFLICT : Reason.KUBERNETES_ERROR,
          lead
              + "the API server answered %d%s."
                  .formatted(failure.code(), said.isEmpty() ? "" : " (" + said + ")"),
          "");
    }
    return new Problem(
        Reason.KUBERNETES_UNREACHABLE,
        lead + "the API server cannot be reached (%s).".formatted(rootMessage(failure)),
        causes(failure).anyMatch(CertificateException.class::isInstance)
            ? "Check the server's name and certificate authority in the kubeconfig."
            : "Check that it is up, and its address in --kubeconfig or --master.");
  }

  private static String rootMessage(Throwable failure) {
    // A connect that times out has a ConnectException as its root.
    if (causes(failure).anyMatch(HttpTimeoutException.class::isInstance)) {
      return "no answer in time";
    }
    return switch (rootCause(failure)) {
      case UnresolvedAddressException _ -> "its name does not resolve";
      case ClosedChannelException _, ConnectException _ -> "no connection";
      case TimeoutException _ -> "no answer in time";
      case Throwable root -> requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    };
  }

  private static Throwable rootCause(Throwable failure) {
    return causes(failure).toList().getLast();
  }

  private static Stream<Throwable> causes(Throwable failure) {
    var chain = new ArrayList<Throwable>();
    for (var cause = failure; cause != null; cause = cause.getCause()) {
      chain.add(cause);
    }
    return chain.stream();
  }
}
