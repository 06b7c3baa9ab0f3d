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
    /** A floating IP or VIP port that a user names in a Service. It is used, but never deleted. */
    USER_PROVIDED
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

  public final AbandonedPorts abandonedPorts = new AbandonedPorts();

  /** References of secrets that Octavia cannot read, as they are PEM and not PKCS12. */
  public final Set<String> pemCertificates = new HashSet<>();

  public final Set<String> deletedCertificates = new HashSet<>();

  /** Load balancers on which someone's write made a listener in ERROR look ACTIVE. */
  public final Set<String> errorsHidden = new HashSet<>();

  /** For each Service, the serving ports that the controller took down and nobody else touched. */
  public final Map<String, Set<Integer>> interrupted = new HashMap<>();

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
