package occm.octavia.settings;

import java.util.List;
import java.util.Optional;
import occm.octavia.model.Handling;
import occm.octavia.model.ListenerSpec;
import occm.octavia.model.MonitorSpec;
import occm.octavia.model.PoolSpec;
import occm.octavia.model.SourceRanges;

/**
 * The settings of one port's listener, pool and monitor.
 *
 * @param upstreamHandling what upstream's controller makes of the same annotations, if that differs
 * @param monitor empty if the pool has none
 */
public record PortSettings(
    Handling handling,
    Optional<Handling> upstreamHandling,
    int connectionLimit,
    ListenerSpec.Timeouts timeouts,
    SourceRanges sourceRanges,
    List<String> listenerTags,
    PoolSpec.Algorithm algorithm,
    NodeSelector selector,
    List<String> poolTags,
    Optional<MonitorSpec.Timing> monitor,
    Optional<MonitorSpec.Probe> probe) {}
