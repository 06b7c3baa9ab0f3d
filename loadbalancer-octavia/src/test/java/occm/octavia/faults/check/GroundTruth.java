package occm.octavia.faults.check;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What really happened, which the controller can only infer. Services are known by UID. */
public final class GroundTruth {
  public enum Creator {
    /** The cluster under test, or an earlier controller of it. */
    HOME,
    OTHER_CLUSTER,
    /** The cluster under test, while it serves a tenant whom nobody has invited. */
    INTRUDER,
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

  /** The addresses that each Service has, at some time, named in {@code floating-ip}. */
  public final Map<String, Set<String>> pinned = new HashMap<>();

  /**
   * IPv6 VIPs that a user's {@code recreate} gives up, since no port can choose a SLAAC address.
   */
  public final Set<String> givenUp = new HashSet<>();

  /** The Service of each load balancer that is or was protected, whatever its description says. */
  public final Map<String, String> holders = new HashMap<>();

  /** Load balancers that are to outlive their Service. */
  public final Set<String> protectedIds = new HashSet<>();

  /**
   * The address that each Service was last given, even if its status shows a host name. Of two, it
   * is the IPv4 one.
   */
  public final Map<String, String> addresses = new HashMap<>();

  /** Addresses whose load balancer or floating IP someone else took away. */
  public final Set<String> takenAway = new HashSet<>();

  /** Resources from which someone else removed the last proof that they are the cluster's. */
  final Set<String> unprovable = new HashSet<>();

  /** Floating IPs that a Service has, at some time, asked to keep. */
  final Set<String> kept = new HashSet<>();

  /** The addresses of the members to which someone has given the weight 0. */
  public final Set<String> zeroWeights = new HashSet<>();

  /** For each load balancer, the namespaces that the operator has invited with a tag. */
  public final Map<String, Set<String>> operatorInvitations = new HashMap<>();

  /** The namespaces that the policy holds for. */
  public final Set<String> policed = new HashSet<>();

  /** By floating IP, the namespace on whose load balancer it was last. */
  final Map<String, String> lastNamespaces = new HashMap<>();

  /** By namespace, the values that its Services' {@code share-with} have ever had. */
  public final Map<String, Set<String>> invitations = new HashMap<>();

  public boolean annotationsWereStripped;
  public boolean annotationsNeverStick;
  public boolean routesWereEdited;
  public boolean nodePortsClosed;

  public boolean disabledByHand;

  /** Whether Octavia has refused a load balancer, or was told to fail a boot. */
  public boolean aCreateFailed;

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

  boolean hasEverInvited(String namespace, String guest) {
    return !Collections.disjoint(
        invitations.getOrDefault(namespace, Set.of()), List.of(guest, "*"));
  }

  public boolean wasPinned(String uid, String address) {
    return pinned.getOrDefault(uid, Set.of()).contains(address);
  }

  public Creator creatorOf(String id) {
    return creators.getOrDefault(id, Creator.HOME);
  }

  public boolean isOurs(Item item) {
    return creatorOf(item.id()) == Creator.HOME;
  }
}
