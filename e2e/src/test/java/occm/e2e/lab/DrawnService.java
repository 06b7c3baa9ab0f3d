package occm.e2e.lab;

import io.fabric8.kubernetes.api.model.Service;
import java.util.List;
import occm.e2e.lab.Draw.Family;
import occm.e2e.lab.Draw.Monitor;
import occm.e2e.lab.Draw.Tls;

/**
 * Writes a {@link Draw} into a Service.
 *
 * @param portOffset keeps a guest's port apart from its owner's
 * @param allowed the source ranges, if the draw has any
 */
record DrawnService(
    String name,
    String group,
    int portOffset,
    int podPort,
    List<String> allowed,
    String certificate) {
  int port(Draw draw) {
    return draw.port() + portOffset;
  }

  void write(Draw draw, Service service) {
    var fixed = draw.fixed();
    var spec = service.getSpec();
    spec.setIpFamilyPolicy(fixed.family() == Family.BOTH ? "RequireDualStack" : "SingleStack");
    spec.setIpFamilies(
        switch (fixed.family()) {
          case IPV4 -> List.of("IPv4");
          case IPV6 -> List.of("IPv6");
          case BOTH -> List.of("IPv4", "IPv6");
        });
    // The node port changes only with the port.
    var port = LabBed.port(draw.udp() ? "UDP" : "TCP", port(draw), podPort);
    spec.getPorts().stream()
        .filter(old -> old.getName().equals(port.getName()))
        .forEach(old -> port.setNodePort(old.getNodePort()));
    spec.setPorts(List.of(port));
    spec.setExternalTrafficPolicy(draw.local() ? "Local" : "Cluster");
    spec.setSelector(Machines.firstPods(draw.pods()));
    spec.setLoadBalancerSourceRanges(
        draw.ranges()
            ? allowed.stream().filter(range -> suits(range, fixed.family())).toList()
            : List.of());
    LabService.annotate(
        service,
        "lb-provider=" + (fixed.ovn() ? "ovn" : "amphora"),
        setting("dual-stack", fixed.family() == Family.BOTH, true),
        setting("group", fixed.grouped(), group),
        setting("members", draw.podMembers(), "pods"),
        setting(
            "enable-health-monitor",
            draw.monitor() != Monitor.DEFAULT,
            draw.monitor() == Monitor.ON),
        setting("default-tls-container-ref", draw.tls() != Tls.NONE, certificate),
        setting("backend-tls", draw.tls() == Tls.TO_THE_PODS, true));
  }

  private static boolean suits(String range, Family family) {
    return family == Family.BOTH || range.contains(":") == (family == Family.IPV6);
  }

  private static String setting(String key, boolean present, Object value) {
    return present ? key + "=" + value : key + "-";
  }
}
