package occm.octavia.model.step;

/** One change to the cloud, as executed, logged, counted and shown by {@code plan}. */
public sealed interface Action
    permits OctaviaAction, FloatingIpAction, SecurityGroupAction, CertificateAction, DeleteVipPort {
  enum Verb {
    CREATE,
    UPDATE,
    DELETE
  }

  /** What an action does to the Service's clients. */
  enum Impact {
    NONE,
    INTERRUPTS_TRAFFIC,
    CHANGES_ADDRESS
  }

  /**
   * An action in words.
   *
   * @param resource the kind of resource, as the metrics name it
   * @param text a phrase such as "create listener TCP 443"
   */
  record Summary(Verb verb, String resource, String text, Impact impact) {}

  /** An action on a resource that an earlier step may have to create first. */
  interface Targeted {
    Ref target();
  }

  Summary summary();
}
