package occm.octavia.cloud.read;

import static java.util.stream.Collectors.toCollection;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.TreeSet;
import occm.octavia.cloud.Cloud;
import occm.octavia.model.observed.Firewalls;
import occm.octavia.model.spec.Endpoint;
import occm.openstack.network.SecurityGroup;

/** Reads the security groups of the Nodes' ports, and the servers that their rules admit. */
public record FirewallReader(Cloud cloud, CloudReads reads) {
  // Services that are planned together share one list of the ports.
  private static final Duration SHARED_FOR = Duration.ofSeconds(1);

  public Firewalls read(List<Endpoint> nodes, boolean fresh) {
    var index = cloud.portIndex();
    if (fresh) {
      index.invalidateIfOlderThan(SHARED_FOR);
    }
    var ports = index.covering(nodes);
    var unread =
        ports
            .ofAll(nodes)
            .flatMap(port -> port.securityGroups().stream())
            .collect(toCollection(TreeSet::new));
    var groups = new HashMap<String, SecurityGroup>();
    for (var group : fresh ? List.<SecurityGroup>of() : reads.groupsAtHand()) {
      if (unread.remove(group.id())) {
        groups.put(group.id(), group);
      }
    }
    cloud.groups().withIds(unread).forEach(group -> groups.put(group.id(), group));
    var admitted =
        groups.values().stream()
            .flatMap(group -> group.securityGroupRules().stream())
            .filter(rule -> rule.isIngress() && !rule.remoteGroupId().isEmpty())
            .map(SecurityGroup.Rule::remoteGroupId)
            .sorted();
    return new Firewalls(index.covering(nodes, admitted.toList()), groups);
  }
}
