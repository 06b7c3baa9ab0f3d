package occm.octavia.inspect;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import occm.octavia.cloud.read.Snapshot;
import occm.octavia.inspect.Orphan.Kind;
import occm.octavia.inspect.Orphan.Verdict;
import occm.octavia.model.spec.ListenerKey;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.Tags;
import occm.octavia.ownership.Evidence;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.VipPort;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;
import occm.openstack.octavia.Reference;

/** Judges each resource of a project. What is wanted, or plainly not the cluster's, is left out. */
final class OrphanFinder {
  private static final Pattern IN_TREE_NAME = Pattern.compile("a[0-9a-f]{31}");
  private static final Pattern GROUP_NAME = Pattern.compile("lb-sg-([0-9a-f-]{36})-.+");

  private final Snapshot project;
  private final ClusterEvidence cluster;
  private final List<Orphan> found = new ArrayList<>();
  private final Map<String, Verdict> verdictByVipPort = new HashMap<>();
  private final Set<String> provedTags = new HashSet<>();
  private final Set<String> foreignTags = new HashSet<>();

  private OrphanFinder(Snapshot project, ClusterEvidence cluster) {
    this.project = project;
    this.cluster = cluster;
  }

  /** The ports must have been read before the project, since a port precedes its load balancer. */
  static List<Orphan> find(Snapshot project, List<VipPort> vipPorts, ClusterEvidence cluster) {
    var finder = new OrphanFinder(project, cluster);
    project.loadBalancers().forEach(finder::judge);
    project.floatingIps().forEach(finder::judge);
    project.groups().forEach(finder::judge);
    vipPorts.forEach(finder::judge);
    return finder.found.stream()
        .sorted(
            comparing(Orphan::verdict)
                .thenComparing(Orphan::kind)
                .thenComparing(Orphan::name)
                .thenComparing(Orphan::id))
        .toList();
  }

  private void judge(LoadBalancer root) {
    var parent = new Reference(root.id());
    var listeners =
        project.listeners().stream()
            .filter(listener -> listener.loadbalancers().contains(parent))
            .toList();
    var floating =
        project.floatingIps().stream()
            .filter(ip -> ip.isAttached() && ip.portId().equals(root.vipPortId()))
            .findFirst();
    listeners.stream().map(Listener::tags).filter(cluster::isAnothers).forEach(foreignTags::addAll);
    if (cluster.isAnothers(root.tags())) {
      foreignTags.addAll(root.tags());
      return;
    }
    if (root.isBeingDeleted()) {
      // It is about to go, so its floating IP is judged as if it were unattached.
      verdictByVipPort.put(root.vipPortId(), Verdict.PROVED);
      return;
    }
    if (cluster.referenced().loadBalancer(root, listeners, floating)) {
      return;
    }
    var proof = proof(root);
    if (proof.isPresent()
        && (root.tags().contains(Tags.PROTECTED) || cluster.keptIds().contains(root.id()))) {
      add(root, Verdict.PROTECTED, "its Service had deletion-protection; another can adopt it");
      listeners.stream()
          .filter(listener -> !cluster.isAnothers(listener.tags()))
          .forEach(listener -> judge(listener, root));
    } else if (proof.isPresent()) {
      var user = otherUser(root, listeners);
      add(
          root,
          user.isEmpty() ? Verdict.PROVED : Verdict.DOUBTFUL,
          proof.get() + user.map(", but %s may be someone else's"::formatted).orElse(""));
      if (user.isEmpty()) {
        provedTags.addAll(root.tags());
        listeners.forEach(listener -> provedTags.addAll(listener.tags()));
      }
    } else if (cluster.isOurName(root.name())
        || (isInTree(root) && cluster.isNamedIn(root.description()))) {
      var why = "only the cluster's name ties it to this cluster, and another may have the same";
      add(root, Verdict.DOUBTFUL, why);
    } else if (root.name().startsWith(Tags.USER_PREFIX) && servesOurNodes(root)) {
      var why = Evidence.MEMBERS.clause() + ", but it bears another cluster name";
      add(root, Verdict.DOUBTFUL, why);
    }
  }

  /** A protected load balancer stays, but other servers may get its members' addresses. */
  private void judge(Listener listener, LoadBalancer root) {
    boolean ours = isOurs(listener, root);
    if (ours) {
      provedTags.addAll(listener.tags());
    }
    var why =
        "it keeps %s open on the protected load balancer %s%s"
            .formatted(
                ListenerKey.of(listener), root.id(), ours ? "" : ", but may be someone else's");
    var verdict = ours ? Verdict.PROVED : Verdict.DOUBTFUL;
    found.add(new Orphan(Kind.LISTENER, listener.id(), listener.name(), verdict, why));
  }

  private Optional<String> proof(LoadBalancer root) {
    boolean named = cluster.isOurName(root.name()) || isInTree(root);
    return cluster
        .proofOf(root.id(), root.tags())
        .or(
            () ->
                Optional.of(Evidence.MEMBERS.clause()).filter(_ -> named && servesOurNodes(root)));
  }

  /** Services of any cluster in the project can join a load balancer, and so can people. */
  private Optional<String> otherUser(LoadBalancer root, List<Listener> listeners) {
    var foreign = listeners.stream().filter(listener -> !isOurs(listener, root)).findFirst();
    if (foreign.isPresent()) {
      return Optional.of("its listener on " + ListenerKey.of(foreign.get()));
    }
    return root.tags().stream()
        .filter(tag -> tag.startsWith(Tags.USER_PREFIX) && !tag.equals(root.name()))
        .filter(tag -> listeners.stream().noneMatch(listener -> listener.tags().contains(tag)))
        .map(tag -> "its user " + tag)
        .findFirst();
  }

  private boolean isOurs(Listener listener, LoadBalancer root) {
    var users = Tags.usersIn(listener.tags());
    boolean named = Names.isChild(listener.name(), "listener", List.of(root.name()));
    return !cluster.isAnothers(listener.tags())
        && (cluster.proofOf(listener.id(), listener.tags()).isPresent()
            || (named && users.stream().allMatch(root.name()::equals))
            || (users.stream().anyMatch(cluster::isOurName)
                && cluster.members().filter(nodes -> nodes.proves(root, listener)).isPresent()));
  }

  private void judge(FloatingIp ip) {
    if (cluster.isAnothers(ip.tags())) {
      foreignTags.addAll(ip.tags());
      return;
    }
    var holder =
        Optional.ofNullable(verdictByVipPort.get(ip.portId())).filter(_ -> ip.isAttached());
    if ((ip.isAttached() && holder.isEmpty()) || cluster.referenced().floatingIp(ip)) {
      return;
    }
    var proof = cluster.proofOf(ip.id(), ip.tags());
    if (proof.isEmpty() && holder.isEmpty() && !cluster.isNamedIn(ip.description())) {
      return;
    }
    boolean mayServe = holder.equals(Optional.of(Verdict.DOUBTFUL));
    if (proof.isPresent() && !mayServe) {
      provedTags.addAll(ip.tags());
    }
    if (ip.tags().contains(Tags.PROTECTED) || holder.equals(Optional.of(Verdict.PROTECTED))) {
      add(ip, Verdict.PROTECTED, "it is the address of a Service that had deletion-protection");
    } else if (ip.tags().contains(Tags.KEEP) || cluster.keptIds().contains(ip.id())) {
      add(ip, Verdict.KEPT, "its Service asked to keep it");
    } else if (mayServe) {
      add(ip, Verdict.DOUBTFUL, "it is on a doubtful load balancer");
    } else if (proof.isPresent()) {
      add(ip, Verdict.PROVED, proof.get());
    } else if (cluster.isNamedIn(ip.description())) {
      var why = "it has no tag, and may have been kept on purpose: " + ip.description();
      add(ip, Verdict.DOUBTFUL, why);
    } else {
      var why = "it is on an unwanted load balancer, but may have been allocated by hand";
      add(ip, Verdict.DOUBTFUL, why);
    }
  }

  private void judge(SecurityGroup group) {
    var name = GROUP_NAME.matcher(group.name());
    if (!name.matches() || cluster.referenced().group(group, name.group(1), project.groups())) {
      return;
    }
    var serviceTag = Tags.SERVICE_PREFIX + name.group(1);
    if (cluster.provedByService().containsKey(group.id())) {
      add(group, Verdict.PROVED, cluster.provedByService().get(group.id()));
    } else if (provedTags.contains(serviceTag)) {
      var why = "its name holds the UID of a Service that a tag shows was this cluster's";
      add(group, Verdict.PROVED, why);
    } else if (cluster.isNamedIn(group.description()) && !foreignTags.contains(serviceTag)) {
      var why = "no Service has the UID in its name, but another cluster of this name may";
      add(group, Verdict.DOUBTFUL, why);
    }
  }

  private void judge(VipPort port) {
    if (!cluster.referenced().port(port)
        && port.loadBalancerId().filter(id -> project.loadBalancer(id).isEmpty()).isPresent()) {

      var why =
          "Octavia made it for a load balancer that does not exist, and nothing says for whom";
      found.add(new Orphan(Kind.PORT, port.id(), port.name(), Verdict.DOUBTFUL, why));
    }
  }

  private boolean servesOurNodes(LoadBalancer root) {
    return cluster.members().filter(members -> members.proves(root)).isPresent();
  }

  private static boolean isInTree(LoadBalancer root) {
    return IN_TREE_NAME.matcher(root.name()).matches();
  }

  private void add(LoadBalancer root, Verdict verdict, String evidence) {
    verdictByVipPort.put(root.vipPortId(), verdict);
    found.add(new Orphan(Kind.LOAD_BALANCER, root.id(), root.name(), verdict, evidence));
  }

  private void add(FloatingIp ip, Verdict verdict, String evidence) {
    found.add(new Orphan(Kind.FLOATING_IP, ip.id(), ip.floatingIpAddress(), verdict, evidence));
  }

  private void add(SecurityGroup group, Verdict verdict, String evidence) {
    found.add(new Orphan(Kind.SECURITY_GROUP, group.id(), group.name(), verdict, evidence));
  }
}
