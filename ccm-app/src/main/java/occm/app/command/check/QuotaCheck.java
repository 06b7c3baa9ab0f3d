package occm.app.command.check;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import occm.app.command.access.RegionConnection;
import occm.octavia.settings.LoadBalancerKeys;
import occm.octavia.settings.LoadBalancerSections;
import occm.octavia.settings.SettingsReader;
import occm.openstack.api.OpenStackException;
import occm.openstack.quota.Quota;
import occm.openstack.quota.Quotas;

/** Whether the project has room for another Service. */
record QuotaCheck(RegionConnection region) {
  void run(Check check) {
    var reader = new Quotas(region.session(), region.clients().octavia());
    var quotas = new ArrayList<Quota>();
    boolean known = true;
    for (var read : List.<Supplier<List<Quota>>>of(reader::ofOctavia, reader::ofNeutron)) {
      try {
        read.get().stream().filter(this::isNeeded).forEach(quotas::add);
      } catch (OpenStackException failure) {
        known = false;
        check.warn("Some limits could not be read. " + failure.problem().cause(), "");
      }
    }
    var full = quotas.stream().filter(quota -> quota.used() >= quota.limit()).toList();
    full.forEach(
        quota ->
            check.fail(
                "The project uses %d of its %d %s, which leaves no room for another Service."
                    .formatted(quota.used(), quota.limit(), quota.resource()),
                "Ask for a larger quota, or see whether the orphans command finds some to delete."));
    if (full.isEmpty() && (known || !quotas.isEmpty())) {
      check.pass(
          quotas.isEmpty()
              ? "no limit is set on what load balancers need"
              : quotas.stream().map(QuotaCheck::usage).collect(joining(", ")));
    }
  }

  private boolean isNeeded(Quota quota) {
    var section = region.config().section(LoadBalancerSections.SECTION);
    return switch (quota.resource()) {
      case LOAD_BALANCERS, LISTENERS, POOLS, MEMBERS, PORTS -> true;
      case HEALTH_MONITORS -> section.get(LoadBalancerKeys.CREATE_MONITOR);
      case FLOATING_IPS -> !section.get(LoadBalancerKeys.INTERNAL);
      case SECURITY_GROUPS, SECURITY_GROUP_RULES ->
          SettingsReader.ofCluster(region.config()).manageGroups();
    };
  }

  private static String usage(Quota quota) {
    return "%s %d of %d".formatted(quota.resource(), quota.used(), quota.limit());
  }
}
