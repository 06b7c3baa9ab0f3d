package occm.e2e.install;

import static java.util.Objects.requireNonNull;
import static occm.e2e.NewService.aService;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.Capability;
import io.fabric8.kubernetes.api.model.Quantity;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import occm.e2e.Folder;
import occm.e2e.Loopback;
import occm.e2e.Testbed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/**
 * Runs the built image on a container engine, as the chart's pod. It needs an engine, so only
 * {@code ./test --containers} names it.
 */
class ContainerRun {
  private static final int NODES = Integer.getInteger("containers.nodes", 100);
  private static final int SERVICES = Integer.getInteger("containers.services", 20);
  private static final long CPU_PERIOD = 100_000;

  @RegisterExtension final Testbed bed = new Testbed();

  // The chart sets no limits. These are the least memory that it takes, and its CPU request.
  private final long memory = setting("memory", Chart.leastMemoryLimit()).longValueExact();
  private final long cpuQuota =
      setting(
              "cpu",
              Chart.render("").container().getResources().getRequests().get("cpu").toString())
          .multiply(BigDecimal.valueOf(CPU_PERIOD))
          .longValue();

  @Test
  void theImageDoesItsJobReadOnlyAsNonRootAndUnderTheChartsLimits() throws Exception {
    Engine.loadTheImage();
    var chart = Chart.render("controllerExtraArgs: [--secure-port=" + Loopback.freePort() + "]");

    try (var pod = pod(chart)) {
      try {
        pod.start();
        MainJob.isDone(bed);
        growsToTheUsualSize();
        isConfined(pod);
      } finally {
        System.out.println(pod.getLogs());
      }

      var docker = pod.getDockerClient();
      docker.stopContainerCmd(pod.getContainerId()).withTimeout(30).exec();
      var state = pod.getCurrentContainerInfo().getState();
      assertThat(state.getOOMKilled()).isFalse();
      assertThat(state.getExitCodeLong()).isZero();
    }
  }

  private void growsToTheUsualSize() {
    var nodes = IntStream.range(1, NODES).mapToObj(n -> "worker-" + n).toList();
    nodes.forEach(bed::node);
    nodes.forEach(bed::awaitInitialised);
    var services = IntStream.range(0, SERVICES).mapToObj(n -> "web-" + n).toList();
    services.forEach(name -> aService(name).createIn(bed.kube()));

    assertThat(services.stream().map(bed::awaitAddress)).doesNotHaveDuplicates();
  }

  /** Asks the kernel, from inside, since an engine may drop a limit that it cannot enforce. */
  private void isConfined(GenericContainer<?> pod) throws Exception {
    assertThat(read(pod, "/proc/1/status"))
        .containsPattern("Name:\\s+java")
        .containsPattern("Uid:\\s+1001\\s")
        .containsPattern("CapBnd:\\s+0+\\s")
        .containsPattern("NoNewPrivs:\\s+1");
    assertThat(read(pod, "/proc/1/mounts")).containsPattern("(?m)^\\S+ / \\S+ ro,");
    // The files of cgroups v2, then of v1.
    assertThat(
            read(pod, "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"))
        .isEqualTo(memory + "\n");
    assertThat(read(pod, "/sys/fs/cgroup/cpu.max", "/sys/fs/cgroup/cpu/cpu.cfs_quota_us"))
        .matches(cpuQuota + "( " + CPU_PERIOD + ")?\n");
  }

  private GenericContainer<?> pod(Chart chart) throws IOException {
    var spec = chart.container();
    var security = spec.getSecurityContext();
    var secret = Folder.create("secret");
    secret.write("cloud.conf", bed.cloud().cloudConf());
    var pod = Engine.container(spec.getImage());
    var args = spec.getArgs();
    for (var variable : spec.getEnv()) {
      pod.addEnv(variable.getName(), variable.getValue());
      args =
          args.stream()
              .map(arg -> arg.replace("$(" + variable.getName() + ")", variable.getValue()))
              .toList();
    }
    mount(pod, secret, "/etc/config");
    mount(pod, Kubelet.account(bed.cluster()), Kubelet.ACCOUNT_PATH);
    pod.withEnv(Kubelet.environment(bed.cluster()));
    pod.setCommand(args.toArray(String[]::new));
    pod.setNetworkMode("host");
    // As long as the chart's start-up probe waits.
    var probe = spec.getStartupProbe();
    pod.setWaitStrategy(
        Wait.forLogMessage("(?s).*Logged in to OpenStack.*", 1)
            .withStartupTimeout(
                Duration.ofSeconds((long) probe.getPeriodSeconds() * probe.getFailureThreshold())));
    pod.withCreateContainerCmdModifier(
        create ->
            requireNonNull(
                    create
                        .withUser("" + chart.pod().getSpec().getSecurityContext().getRunAsUser())
                        .getHostConfig())
                .withReadonlyRootfs(security.getReadOnlyRootFilesystem())
                .withCapDrop(
                    security.getCapabilities().getDrop().stream()
                        .map(Capability::valueOf)
                        .toArray(Capability[]::new))
                .withSecurityOpts(
                    List.of("no-new-privileges=" + !security.getAllowPrivilegeEscalation()))
                .withMemory(memory)
                .withMemorySwap(memory)
                .withCpuPeriod(CPU_PERIOD)
                .withCpuQuota(cpuQuota));
    return pod;
  }

  private static void mount(GenericContainer<?> pod, Folder folder, String path)
      throws IOException {
    try (var files = Files.walk(folder.path())) {
      for (var file : files.toList()) {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
      }
    }
    pod.withFileSystemBind(folder.path().toString(), path, BindMode.READ_ONLY);
  }

  /** The text of those of the files that exist. A base need have no program but the shell. */
  private static String read(GenericContainer<?> pod, String... files) throws Exception {
    var script =
        "for f in %s; do while read -r line; do echo \"$line\"; done <$f; done"
            .formatted(String.join(" ", files));
    return pod.execInContainer("/bin/sh", "-c", script).getStdout();
  }

  private static BigDecimal setting(String name, String fallback) {
    return new Quantity(System.getProperty("containers." + name, fallback)).getNumericalAmount();
  }
}
