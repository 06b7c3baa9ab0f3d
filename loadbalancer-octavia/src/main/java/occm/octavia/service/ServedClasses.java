package occm.octavia.service;

import occm.core.model.ServiceClasses;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.LoadBalancerSections;
import occm.openstack.config.CloudConfig;
import occm.openstack.config.ConfigException;

/** Which values of {@code spec.loadBalancerClass} cloud.conf asks us to serve. */
public final class ServedClasses {
  private ServedClasses() {}

  /** Throws if the keys would select no Service. */
  public static ServiceClasses read(CloudConfig config) {
    var section = config.section(LoadBalancerSections.SECTION);
    var classes =
        new ServiceClasses(
            section.get(LoadBalancerKeys.CLASS_NAME), section.get(LoadBalancerKeys.CLASS_ONLY));
    if (classes.only() && classes.name().isEmpty()) {
      throw new ConfigException(
          "[LoadBalancer] load-balancer-class-only is on, but load-balancer-class is not set, so no Service would be served.",
          "Name the class, or turn load-balancer-class-only off.");
    }
    return classes;
  }
}
