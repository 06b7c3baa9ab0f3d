package occm.e2e.install;

import java.util.ArrayList;
import java.util.List;
import occm.e2e.ControlPlane;
import occm.e2e.Folder;
import occm.e2e.Program;
import occm.e2e.Repository;

/** The chart, installed beside the manifests: in its own namespace, with its own role. */
record Release(ControlPlane cluster) implements AutoCloseable {
  static final String NAMESPACE = "openstack-system";

  static Release install(ControlPlane cluster, String values) {
    helm(
            cluster,
            values,
            "install",
            "--create-namespace",
            "--set=clusterRoleName=from-the-chart,nameOverride=occm")
        .output();
    return new Release(cluster);
  }

  static Program helm(ControlPlane cluster, String values, String verb, String... options) {
    var command =
        new ArrayList<>(
            List.of("helm", verb, "ccm", Repository.file("manifests/chart").toString()));
    command.add("--namespace=" + NAMESPACE);
    command.add("--values=" + Folder.create("helm").write("values.yaml", values));
    command.addAll(List.of(options));
    return cluster.run(command.toArray(String[]::new));
  }

  @Override
  public void close() {
    cluster.run("helm", "uninstall", "ccm", "--namespace=" + NAMESPACE).output();
  }
}
