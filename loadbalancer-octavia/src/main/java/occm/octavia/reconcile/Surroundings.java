package occm.octavia.reconcile;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Supplier;
import occm.core.events.Events;
import occm.core.model.ClusterView;
import occm.core.safety.Mode;
import occm.core.safety.ProjectCheck;
import occm.core.time.Timekeeper;
import occm.openstack.api.OpenStack;
import occm.openstack.config.CloudConfig;
import occm.openstack.network.PortEditor;

/**
 * What the load balancers need from the process around them.
 *
 * @param portEditor the process's only one
 * @param mode the brake for the whole cluster
 */
public record Surroundings(
    String clusterName,
    CloudConfig config,
    OpenStack session,
    PortEditor portEditor,
    ClusterView cluster,
    ProjectCheck projectCheck,
    Supplier<Mode> mode,
    Events events,
    Timekeeper time,
    MeterRegistry meters) {}
