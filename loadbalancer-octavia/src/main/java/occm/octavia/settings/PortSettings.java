package occm.octavia.settings;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.spec.Handling;
import occm.octavia.model.spec.ListenerSpec;
import occm.octavia.model.spec.MonitorSpec;
import occm.octavia.model.spec.PoolSpec;
import occm.octavia.settings.value.NodeSelector;

/**
 * The settings of one port's listener, pool and monitor.
 *
 * @param upstreamHandling what upstream's controller makes of the same annotations, if that differs
 * @param monitor empty if the pool has none
 * @param probedPort the index of the Service's port that the monitor probes, if that is another
 */
public record PortSettings(
    Handling handling,
    Optional<Handling> upstreamHandling,
    ListenerSpec.Tuning tuning,
    PoolSpec.Algorithm algorithm,
    NodeSelector selector,
    List<String> poolTags,
    Optional<MonitorSpec.Timing> monitor,
    Optional<MonitorSpec.Probe> probe,
    Optional<Integer> probedPort,
    MonitorSpec.Origin monitorOrigin) {}
