package occm.sim.octavia;

import static occm.sim.rest.Json.number;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the providers remember of probes, and the API does not show. */
final class Probes {
  /** OVN has one mapping for each address among a load balancer's pools of a protocol. */
  private final Set<List<String>> lostMappings = new HashSet<>();

  /**
   * By member ID. HAProxy restores a server's probed port at each reload, while it has a monitor.
   */
  private final Map<String, Integer> savedPorts = new HashMap<>();

  void added(Resource resource) {
    if (resource.kind == Kind.MEMBER) {
      lostMappings.remove(mappingOf(resource));
    } else if (resource.kind == Kind.MONITOR) {
      resource
          .parent()
          .children(Kind.MEMBER)
          .forEach(member -> lostMappings.remove(mappingOf(member)));
    }
  }

  void editing(Resource member) {
    if (member.parent().monitor().isPresent()) {
      savedPorts.put(member.id, portOf(member));
    }
  }

  void removed(Resource resource) {
    savedPorts.remove(resource.id);
    if (resource.kind == Kind.MONITOR) {
      resource.parent().children(Kind.MEMBER).forEach(member -> savedPorts.remove(member.id));
    } else if (resource.kind == Kind.MEMBER && resource.isOvn()) {
      lostMappings.add(mappingOf(resource));
    }
  }

  boolean lacksMapping(Resource member) {
    return lostMappings.contains(mappingOf(member));
  }

  int portOf(Resource member) {
    var field = member.fields.hasNonNull("monitor_port") ? "monitor_port" : "protocol_port";
    return savedPorts.getOrDefault(member.id, number(member.fields, field));
  }

  private static List<String> mappingOf(Resource member) {
    return List.of(member.balancer().id, member.parent().get("protocol"), member.get("address"));
  }
}
