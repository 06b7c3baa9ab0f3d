package occm.openstack.session;

import io.micrometer.core.instrument.MeterRegistry;
import occm.core.problem.Problem;
import occm.openstack.config.CloudConfig;

/**
 * One of the regions that cloud.conf names.
 *
 * @param section the name of its [Region] section, or empty for the region of [Global]
 * @param config cloud.conf as this region reads it
 * @param meters adds the label {@code region} if there are several
 */
public record CloudRegion(
    String section, CloudConfig config, Session session, MeterRegistry meters) {
  /** As in provider IDs and annotations. Only a lone region's may be empty. */
  public String name() {
    return session.region();
  }

  /** Says where a problem of this region's configuration is. */
  public Problem locate(Problem problem) {
    var header = RegionAccess.header(section);
    return new Problem(
        problem.reason(),
        "%s: %s: %s".formatted(config.place(), header, problem.cause()),
        problem.fix().replace("[Global]", header));
  }
}
