package occm.app.wiring;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.function.Supplier;
import occm.app.flags.FlagValues;
import occm.core.events.Events;
import occm.core.kube.KubeClient;
import occm.core.model.ClusterView;
import occm.core.safety.Mode;
import occm.core.safety.WriteGuard;
import occm.core.time.Timekeeper;
import occm.metadata.MetadataReader;
import occm.openstack.config.CloudConfig;
import occm.openstack.session.CloudRegion;

/**
 * Everything that is needed to build a controller.
 *
 * @param config cloud.conf as it was at start-up
 * @param regions that of [Global] first
 * @param cluster already listed
 * @param guard passes only while this process leads and is not stopping
 * @param mode the current [Global] mode, which changes with cloud.conf
 */
public record ControllerContext(
    FlagValues flags,
    CloudConfig config,
    List<CloudRegion> regions,
    MetadataReader metadata,
    ClusterView cluster,
    KubeAccess kube,
    WriteGuard guard,
    Supplier<Mode> mode,
    Timekeeper time,
    MeterRegistry registry) {

  /** A new client, with its own rate limit, under the controller's identity. */
  public KubeClient client(Controller controller) {
    return kube.client(controller, guard);
  }

  /** A new recorder with the controller as its source. */
  public Events events(Controller controller) {
    return kube.events(controller);
  }
}
