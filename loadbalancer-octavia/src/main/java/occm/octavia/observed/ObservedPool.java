package occm.octavia.observed;

import java.util.List;
import java.util.Optional;
import occm.openstack.octavia.Member;
import occm.openstack.octavia.Monitor;
import occm.openstack.octavia.Pool;

public record ObservedPool(Pool pool, List<Member> members, Optional<Monitor> monitor) {}
