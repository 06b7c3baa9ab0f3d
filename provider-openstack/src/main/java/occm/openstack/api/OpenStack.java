package occm.openstack.api;

/** A session with one project in one region. It logs in when first needed. */
public interface OpenStack {
  /** Never fails: a missing endpoint fails each call, until the service joins the catalog. */
  ServiceApi api(ServiceType type);

  String projectId();

  /** The configured region, which may be empty. */
  String region();
}
