package occm.octavia.faults.check;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What really happened, which the controller can only infer. Services are known by UID. */
public final class GroundTruth {
  public enum Creator {
    /** The cluster under test, or an earlier controller of it. */
    HOME,
    OTHER_CLUSTER,
    USER,
    /** A user's floating IP, which may be attached and detached, and no more. */
    USER_FLOATING_IP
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

  /** Octavia abandons a port when it refuses a create, and only the process that saw it knows. */
  public boolean mayHaveMissedARefusal;

  private final Map<String, Creator> creators = new HashMap<>();

  public void recordCreator(Creator creator, String id) {
    creators.put(id, creator);
  }

  /** Records the creator of everything that is new in {@code after}. */
  public void recordCreator(Creator creator, CloudState before, CloudState after) {
    var known = before.resources();
    after.resources().keySet().stream()
        .filter(id -> !known.containsKey(id))
        .forEach(id -> recordCreator(creator, id));
  }

  public Creator creatorOf(String id) {
    return creators.getOrDefault(id, Creator.HOME);
  }

  public boolean isOurs(Item item) {
    return creatorOf(item.id()) == Creator.HOME;
  }
}
