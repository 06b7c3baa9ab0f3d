package occm.e2e;

/** What a controller may do in Kubernetes. Each is a ServiceAccount in kube-system. */
public enum Rights {
  /** Those of {@code manifests/rbac.yaml}. */
  OURS("cloud-controller-manager"),
  /** Those of upstream's role. An operator who replaces only the image has no others. */
  UPSTREAM("upstream-rights");

  private final String account;

  Rights(String account) {
    this.account = account;
  }

  public String account() {
    return account;
  }

  /** Ours, unless the run was given {@code -De2e.rights=UPSTREAM}. */
  static Rights ofThisRun() {
    return valueOf(System.getProperty("e2e.rights", OURS.name()));
  }
}
