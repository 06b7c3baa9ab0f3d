package occm.openstack.api;

import java.time.Instant;

/** A session with one project in one region. It logs in when first needed. */
public interface OpenStack {
  /** Never fails: a missing endpoint fails each call, until the service joins the catalog. */
  ServiceApi api(ServiceType type);

  String projectId();

  /** The region's name in cloud.conf, which may be empty. The catalog may have another for it. */
  String region();

  /** The time by the cloud's clock, which may differ from ours. */
  Instant now();
}
