package occm.e2e.install;

import occm.e2e.ControlPlane;

/** The chart, installed beside the manifests: in its own namespace, with its own role. */
record Release(ControlPlane cluster) implements AutoCloseable {
  static final String NAMESPACE = "openstack-system";

  static Release install(ControlPlane cluster, String values) {
    var command =
        Chart.command(
            values,
            "install",
            "--create-namespace",
            "--set=clusterRoleName=from-the-chart,nameOverride=occm");
    cluster.run(command.toArray(String[]::new)).output();
    return new Release(cluster);
  }

  @Override
  public void close() {
    cluster.run("helm", "uninstall", "ccm", "--namespace=" + NAMESPACE).output();
  }
}
