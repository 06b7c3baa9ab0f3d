package occm.openstack.session;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import occm.openstack.access.Secret;
import occm.openstack.transport.Transport;

/** The token in use, with the transport that obtained it. Times are {@link Timekeeper#elapsed}. */
record ActiveToken(
    Secret token,
    Login login,
    Transport transport,
    Optional<Instant> issuedAt,
    Duration gotAt,
    Duration renewAt,
    Duration expiresAt) {
  private static final Duration SHORTEST_LIFE = Duration.ofSeconds(5);

  /** To be renewed when a fifth of its life is left. */
  static ActiveToken of(IssuedToken issued, Transport transport, Duration now) {
    var life = Collections.max(List.of(issued.lifetime(), SHORTEST_LIFE));
    return new ActiveToken(
        issued.token(),
        issued.login(),
        transport,
        issued.issuedAt(),
        now,
        now.plus(life).minus(life.dividedBy(5)),
        now.plus(life));
  }

  ActiveToken renewingAt(Duration later) {
    return new ActiveToken(
        token,
        login,
        transport,
        issuedAt,
        gotAt,
        Collections.min(List.of(later, expiresAt)),
        expiresAt);
  }

  ActiveToken expiredAt(Duration now) {
    return new ActiveToken(token, login, transport, issuedAt, gotAt, now, now);
  }

  /** What Keystone's clock shows at this moment, or a little less. */
  Optional<Instant> keystoneTime(Duration now) {
    return issuedAt.map(then -> then.plus(now.minus(gotAt)));
  }
}
