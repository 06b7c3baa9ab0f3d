package occm.app.serve;

import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.core.time.TokenBucket;
import occm.openstack.cache.LookupCache;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides who may request a path, without letting callers flood the API server with reviews. */
final class AccessControl {
  private static final Logger LOG = LoggerFactory.getLogger(AccessControl.class);
  private static final Duration REMEMBERED_FOR = Duration.ofSeconds(10);
  private static final int REVIEWS_PER_SECOND = 10;
  private static final int REVIEW_BURST = 30;

  /** A request's client certificate chain and bearer token. Either may be empty. */
  record Credentials(List<X509Certificate> chain, String token) {
    @Override
    public String toString() {
      return "Credentials";
    }
  }

  private record Access(Caller caller, String verb, String path) {}

  private static final class TooManyReviews extends RuntimeException {}

  private final AccessReviewer reviewer;
  private final List<String> openPaths;
  private final LookupCache<String, String> authorities;
  private final LookupCache<String, Optional<Caller>> holders;
  private final LookupCache<Access, Boolean> decisions;
  private final TokenBucket reviews;
  private final TokenBucket warnings;

  AccessControl(AccessReviewer reviewer, List<String> openPaths, Timekeeper time) {
    this.reviewer = reviewer;
    this.openPaths = openPaths;
    // The rate of reviews bounds the size of these caches.
    this.authorities = new LookupCache<>(time, REMEMBERED_FOR);
    this.holders = new LookupCache<>(time, REMEMBERED_FOR);
    this.decisions = new LookupCache<>(time, REMEMBERED_FOR);
    this.reviews = new TokenBucket(REVIEWS_PER_SECOND, REVIEW_BURST, time);
    this.warnings = new TokenBucket(1.0 / 60, 2, time);
  }

  /** Empty if the request may pass. */
  Optional<Reply> refusal(Credentials credentials, String verb, String path) {
    // Open paths need no review, so the kubelet's probes pass while the API server is down.
    if (openPaths.stream().anyMatch(open -> matches(open, path))) {
      return Optional.empty();
    }
    try {
      return identify(credentials)
          .map(caller -> refusal(new Access(caller, verb, path)))
          .orElseGet(() -> Optional.of(Reply.UNAUTHORIZED));
    } catch (TooManyReviews flood) {
      return Optional.of(Reply.text(429, "Too many requests"));
    }
  }

  private Optional<Reply> refusal(Access access) {
    var caller = access.caller();
    if (caller.groups().contains("system:masters")) {
      return Optional.empty();
    }
    var allowed =
        ask(decisions, access, () -> reviewer.allows(caller, access.verb(), access.path()));
    if (allowed.orElse(false)) {
      return Optional.empty();
    }
    if (caller.equals(Caller.ANONYMOUS)) {
      return Optional.of(Reply.UNAUTHORIZED);
    }
    return Optional.of(
        allowed.isEmpty()
            ? Reply.text(500, "Access could not be reviewed. The controller's log says why.")
            : Reply.text(
                403,
                "Forbidden: %s may not %s %s"
                    .formatted(caller.name(), access.verb(), access.path())));
  }

  private Optional<Caller> identify(Credentials credentials) {
    if (credentials.chain().isEmpty() && credentials.token().isEmpty()) {
      return Optional.of(Caller.ANONYMOUS);
    }
    return byCertificate(credentials.chain()).or(() -> byToken(credentials.token()));
  }

  private Optional<Caller> byCertificate(List<X509Certificate> chain) {
    return chain.isEmpty()
        ? Optional.empty()
        : ask(authorities, "", reviewer::clientAuthorities)
            .flatMap(pem -> ClientCertificates.identify(chain, pem));
  }

  private Optional<Caller> byToken(String token) {
    return token.isEmpty()
        ? Optional.empty()
        : ask(holders, token, () -> reviewer.holderOf(token)).flatMap(holder -> holder);
  }

  /** Caches the review's answer. Empty if the review failed, which is not cached. */
  private <K, V> Optional<V> ask(LookupCache<K, V> cache, K question, Supplier<V> review) {
    var known = cache.peek(question);
    if (known.isPresent()) {
      return known;
    }
    if (!reviews.tryTake()) {
      throw new TooManyReviews();
    }
    try {
      var answer = review.get();
      cache.put(question, answer);
      return Optional.of(answer);
    } catch (ProblemException failure) {
      if (warnings.tryTake()) {
        LOG.warn("A request to the secure port could not be checked", failure);
      }
      return Optional.empty();
    }
  }

  private static boolean matches(String pattern, String path) {
    var rooted = pattern.startsWith("/") ? pattern : "/" + pattern;
    return rooted.endsWith("*")
        ? path.startsWith(rooted.substring(0, rooted.length() - 1))
        : path.equals(rooted);
  }
}
