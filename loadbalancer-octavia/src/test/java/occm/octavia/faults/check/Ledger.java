package occm.octavia.faults.check;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What really happened, which the controller can only infer. Services are known by UID. */
public final class Ledger {
  public enum Maker {
    /** The cluster under test, or an earlier controller of it. */
    HOME,
    NEIGHBOUR,
    HAND,
    /** A user's floating IP, which may be attached and detached, and no more. */
    LENT
  }

  /** Load balancers that a user has told some Service to share. */
  public final Set<String> joinable = new HashSet<>();

  /** The load balancer that each Service's user tells it to share now. */
  public final Map<String, String> shares = new HashMap<>();

  /** Services whose users have asked for another address, and have not yet got it. */
  public final Set<String> moving = new HashSet<>();

  /** The address that each Service was last given, even if its status shows a host name. */
  public final Map<String, String> addresses = new HashMap<>();

  /** Addresses whose load balancer or floating IP someone else took away. */
  public final Set<String> takenAway = new HashSet<>();

  /** Resources from which someone else removed the last proof that they are the cluster's. */
  final Set<String> unprovable = new HashSet<>();

  /** Floating IPs that a Service has, at some time, asked to keep. */
  final Set<String> kept = new HashSet<>();

  public boolean annotationsWereStripped;
  public boolean annotationsNeverStick;
  public boolean routesWereEdited;

  /** Octavia abandons a port when it refuses a create, and only the witness knows whose that is. */
  public boolean mayHaveMissedARefusal;

  private final Map<String, Maker> makers = new HashMap<>();

  public void credit(Maker maker, String id) {
    makers.put(id, maker);
  }

  /** Credits all that is new in the later picture. */
  public void credit(Maker maker, Picture before, Picture after) {
    var known = before.resources();
    after.resources().keySet().stream()
        .filter(id -> !known.containsKey(id))
        .forEach(id -> credit(maker, id));
  }

  public Maker makerOf(String id) {
    return makers.getOrDefault(id, Maker.HOME);
  }

  public boolean isHomeMade(Item item) {
    return makerOf(item.id()) == Maker.HOME;
  }
}
