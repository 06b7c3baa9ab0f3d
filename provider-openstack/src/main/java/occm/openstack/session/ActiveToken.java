package occm.openstack.session;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import occm.openstack.access.Secret;
import occm.openstack.transport.Transport;

/** The token in use, with the transport that obtained it. Times are {@link Timekeeper#elapsed}. */
record ActiveToken(
    Secret token,
    Login login,
    Transport transport,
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
        now,
        now.plus(life).minus(life.dividedBy(5)),
        now.plus(life));
  }

  ActiveToken renewingAt(Duration later) {
    return new ActiveToken(
        token, login, transport, gotAt, Collections.min(List.of(later, expiresAt)), expiresAt);
  }

  ActiveToken expiredAt(Duration now) {
    return new ActiveToken(token, login, transport, gotAt, now, now);
  }
}
