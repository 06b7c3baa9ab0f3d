package occm.openstack.network;

import occm.core.net.Cidr;

/** One thing that a port should have, or no longer have. */
public sealed interface PortChange {
  record AddGroup(String groupId) implements PortChange {}

  record RemoveGroup(String groupId) implements PortChange {}

  record AddPair(Cidr range) implements PortChange {}

  record RemovePair(Cidr range) implements PortChange {}
}
