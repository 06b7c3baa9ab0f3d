package occm.octavia.step;

import java.util.List;
import occm.openstack.network.FloatingIp;
import occm.openstack.network.FloatingIps;

/** A write to a floating IP. Those that expose a load balancer come last. */
public sealed interface FloatingIpStep extends Step {
  @Override
  default String resource() {
    return "floating_ip";
  }

  /**
   * Makes a floating IP from the first order that Neutron accepts.
   *
   * @param advice what to do if it accepts none
   */
  record Allocate(List<FloatingIps.Order> orders, List<String> tags, String advice)
      implements FloatingIpStep {
    @Override
    public Action action() {
      return Action.CREATE;
    }

    @Override
    public boolean comesLast() {
      return true;
    }

    @Override
    public String describe() {
      var first = orders.getFirst();
      return "create floating IP "
          + (first.address().isEmpty() ? "" : first.address() + " ")
          + "on network "
          + first.networkId();
    }
  }

  record Attach(FloatingIp ip, String portId) implements FloatingIpStep {
    @Override
    public Action action() {
      return Action.UPDATE;
    }

    @Override
    public boolean comesLast() {
      return true;
    }

    @Override
    public String describe() {
      return "attach floating IP " + ip.floatingIpAddress();
    }
  }

  record Detach(FloatingIp ip) implements FloatingIpStep {
    @Override
    public Action action() {
      return Action.UPDATE;
    }

    @Override
    public Impact impact() {
      return Impact.CHANGES_ADDRESS;
    }

    @Override
    public String describe() {
      return "detach floating IP " + ip.floatingIpAddress();
    }
  }

  record Retag(FloatingIp ip, List<String> tags) implements FloatingIpStep {
    @Override
    public Action action() {
      return Action.UPDATE;
    }

    @Override
    public String describe() {
      return "update floating IP %s: %s"
          .formatted(ip.floatingIpAddress(), new FieldChange("tags", ip.tags(), tags));
    }
  }

  record Release(FloatingIp ip, boolean comesLast) implements FloatingIpStep {
    @Override
    public Action action() {
      return Action.DELETE;
    }

    @Override
    public Impact impact() {
      return ip.isAttached() ? Impact.CHANGES_ADDRESS : Impact.NONE;
    }

    @Override
    public String describe() {
      return "delete floating IP " + ip.floatingIpAddress();
    }
  }
}
