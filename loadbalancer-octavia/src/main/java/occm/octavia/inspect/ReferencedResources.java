package occm.octavia.inspect;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import occm.core.model.Service;
import occm.core.text.CommaSeparated;
import occm.octavia.model.Addresses;
import occm.octavia.model.Status;
import occm.octavia.model.stored.Names;
import occm.octavia.model.stored.Tags;
import occm.octavia.service.ServiceRequests;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.SecurityGroup;
import occm.openstack.network.VipPort;
import occm.openstack.octavia.Listener;
import occm.openstack.octavia.LoadBalancer;

/** The resources that any Service, of any type, refers to in any way. None of them is an orphan. */
final class ReferencedResources {
  private static final String OUR_ANNOTATIONS = "loadbalancer.openstack.org/";

  private final List<Names> names = new ArrayList<>();
  private final List<String> hostnames = new ArrayList<>();
  private final Set<String> mentions = new HashSet<>();

  ReferencedResources(String clusterName, String clusterId, List<Service> services) {
    for (var service : services) {
      var own = new Names(clusterName, clusterId, ServiceRequests.ownerOf(service));
      names.add(own);
      mentions.addAll(List.of(own.serviceTag(), own.loadBalancer(), own.inTreeLoadBalancer()));
      mentions.add(Addresses.canonical(service.spec().loadBalancerIp().strip()));
      for (var entry : service.ingress()) {
        mentions.add(Addresses.canonical(entry.ip()));
        hostnames.add(entry.hostname());
      }
      for (var entry : service.annotations().entrySet()) {
        if (entry.getKey().startsWith(OUR_ANNOTATIONS)) {
          // The annotations that the controller writes start with a UID and a slash, and may list
          // several IDs.
          var value = entry.getValue().substring(entry.getValue().lastIndexOf('/') + 1);
          mentions.addAll(CommaSeparated.items(value.toLowerCase(Locale.ROOT)));
        }
      }
    }
    mentions.remove("");
  }

  boolean loadBalancer(LoadBalancer root, List<Listener> listeners, Optional<FloatingIp> floating) {
    var labels = new ArrayList<>(root.tags());
    labels.add(root.name());
    listeners.forEach(listener -> labels.addAll(listener.tags()));
    var ownNames = names.stream().map(Names::loadBalancer).toList();
    labels.removeIf(label -> !label.equals(root.name()) && !Tags.isReserved(label));
    return mentions.contains(root.id())
        || mentions.contains(root.vipPortId())
        || labels.stream().anyMatch(mentions::contains)
        || root.vipAddresses().stream().anyMatch(this::address)
        || floating.filter(ip -> address(ip.floatingIpAddress())).isPresent()
        || names.stream().anyMatch(own -> labels.stream().anyMatch(own::isLoadBalancerOfAnyCluster))
        || listeners.stream()
            .anyMatch(listener -> Names.isChild(listener.name(), "listener", ownNames));
  }

  boolean floatingIp(FloatingIp ip) {
    return ip.tags().stream().filter(Tags::isOwnership).anyMatch(mentions::contains)
        || address(ip.floatingIpAddress())
        || names.stream().anyMatch(own -> own.describesFloatingIp(ip.description()));
  }

  /**
   * A restored Service has a new UID. Until it has a group of its own, the old one may be what
   * admits its traffic.
   */
  boolean group(SecurityGroup group, String serviceUid, List<SecurityGroup> all) {
    var existing = all.stream().map(SecurityGroup::name).toList();
    return mentions.contains(Tags.SERVICE_PREFIX + serviceUid)
        || names.stream()
            .anyMatch(
                own ->
                    own.uidInSecurityGroup(group.name()).isPresent()
                        && !existing.contains(own.securityGroup()));
  }

  boolean port(VipPort port) {
    return mentions.contains(port.id());
  }

  boolean service(String uid) {
    return mentions.contains(Tags.SERVICE_PREFIX + uid);
  }

  private boolean address(String address) {
    return mentions.contains(Addresses.canonical(address))
        || (!address.isEmpty()
            && hostnames.stream()
                .anyMatch(name -> name.startsWith(Status.hostnameOf(address, ""))));
  }
}
