package occm.e2e.compatibility;

import static occm.e2e.NewNode.aNode;
import static occm.e2e.NewService.aService;
import static occm.e2e.Polling.await;
import static occm.e2e.compatibility.DeclaredInterface.matches;
import static occm.sim.http.Service.LOAD_BALANCER;

import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import occm.e2e.Controller;
import occm.e2e.Folder;
import occm.e2e.Inventory;
import occm.e2e.Loopback;
import occm.e2e.Program;
import occm.e2e.Rights;
import occm.e2e.Testbed;
import occm.sim.Fault;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs a launcher and lists what it serves, prints and exits with, one fact on each line. */
final class RunningInterface {
  private static final String CLUSTER_CIDR = "--cluster-cidr=10.244.0.0/16";

  /** The JSON fields whose values are fixed words that a script may compare with. */
  private static final Set<String> ENUMERATED =
      Set.of("kind", "status", "action", "impact", "source", "verdict", "reason");

  private final Testbed bed;
  private final Path launcher;
  private final Controller controller;
  private final Set<String> commandFacts = new TreeSet<>();

  /** Some metrics appear only once they count something, so this causes a failure and a repair. */
  RunningInterface(Testbed bed, Path launcher) {
    this.bed = bed;
    this.launcher = launcher;
    bed.cloud().servers().add("worker-0");
    aNode("worker-0").podCidrs("10.244.0.0/24").createIn(bed.kube());
    bed.cloud().faults().once(call -> call.is("POST", "floatingips"), new Fault.Status(400));
    controller =
        bed.controller()
            .binary(launcher)
            .rights(Rights.OURS)
            .configured("[Route]", "router-id=" + bed.cloud().topology().routerId())
            .configured("[LoadBalancer]", "manage-security-groups=true", "drift-check-interval=1s")
            .flags(CLUSTER_CIDR)
            .start()
            .awaitReady();
    bed.awaitInitialised("worker-0");
    for (var name : List.of("web", "leak")) {
      aService(name).createIn(bed.kube());
      bed.awaitAddress(name);
    }
    deleteFirstMember();
    await("the member is back")
        .until(() -> Inventory.of(bed.cloud()).pools().stream().noneMatch(Set::isEmpty));
  }

  List<String> routes() {
    var token = bed.cluster().adminToken();
    var lines = new ArrayList<String>();
    for (var path :
        List.of(
            "/healthz",
            "/healthz?ready",
            "/healthz?verbose",
            "/livez",
            "/readyz",
            "/metrics",
            "/metrics/slis",
            "/configz")) {
      lines.add("GET %s without a token: %d".formatted(path, controller.get(path).status()));
      lines.add("GET %s: %d".formatted(path, controller.get(path, token).status()));
    }
    lines.add("PUT /debug/flags/v: " + controller.put("/debug/flags/v", token, "2").status());
    return lines;
  }

  /** Each metric's name, its type and the names of its labels. */
  Set<String> metrics() {
    var token = bed.cluster().adminToken();
    var text =
        controller.get("/metrics", token).body() + controller.get("/metrics/slis", token).body();
    var lines = new TreeSet<String>();
    for (var type : matches("(?m)^# TYPE (.*)$", text)) {
      lines.add(type.split(" ")[0]);
      lines.add(type.replace(" ", " is a "));
    }
    for (var series : matches("(?m)^(\\w+\\{.*)$", text)) {
      matches("[{,](\\w+)=\"", series)
          .forEach(label -> lines.add(series.split("\\{")[0] + " has the label " + label));
    }
    return lines;
  }

  /** Exit codes and JSON fields, first with nothing to find and then with findings. */
  Set<String> stopAndRunCommands() {
    commandFacts.add("controller exits with " + controller.process().terminate() + " on SIGTERM");
    var unknownFlag = bed.controller().binary(launcher).flags("--no-such-flag").start();
    commandFacts.add(
        "controller exits with " + unknownFlag.process().awaitExit() + " on an unknown flag");
    var tinyHeap =
        bed.controller()
            .binary(launcher)
            .runtimeOptions("-Xmx16m")
            .kubeconfig(
                Folder.create("large")
                    .write("kubeconfig", "users: [" + "{name: abc},".repeat(250_000) + "]"))
            .start();
    commandFacts.add(
        "controller exits with " + tinyHeap.process().awaitExit() + " when the heap runs out");

    for (var command : List.of("check", "plan", "explain -n default web", "orphans")) {
      run("when all is well", command);
    }
    run("on a wrong name", "explain default/absent");

    deleteFirstMember();
    var leak = bed.kube().services().withName("leak");
    leak.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\": {\"finalizers\": null}}");
    leak.delete();
    aService("new").createIn(bed.kube());
    aService("broken")
        .annotated("loadbalancer.openstack.org/connection-limit", "many")
        .annotated("loadbalancer.openstack.org/keep-floating-ip", "true")
        .createIn(bed.kube());
    for (var command :
        List.of(
            "check --service-account=default/nobody",
            "plan",
            "explain default/web",
            "explain default/broken",
            "orphans")) {
      run("on findings", command);
    }
    return commandFacts;
  }

  private void deleteFirstMember() {
    var pool = Inventory.of(bed.cloud()).loadBalancers().getFirst().at("/pools/0");
    var path =
        "lbaas/pools/%s/members/%s"
            .formatted(pool.path("id").asString(), pool.at("/members/0/id").asString());
    bed.cloud().tenant().delete(LOAD_BALANCER, path);
  }

  private void run(String situation, String command) {
    var words = new ArrayList<>(List.of(launcher.toString()));
    words.addAll(List.of(command.split(" ")));
    words.addAll(List.of("-o", "json", CLUSTER_CIDR, "--cloud-config=" + controller.cloudConf()));
    var environment =
        Map.of(
            "JAVA_HOME", System.getProperty("java.home"),
            "KUBECONFIG", bed.cluster().kubeconfig(Rights.OURS).toString(),
            "OCCM_METADATA_URL", "http://" + Loopback.HOST + ":" + Loopback.freePort());
    var program = bed.keep(Program.start(Folder.create("command"), words, environment));
    int status = program.awaitExit();
    commandFacts.add("%s exits with %d %s".formatted(command, status, situation));
    if (status != 1) {
      addFields(words.get(1) + " prints ", JsonMapper.shared().readTree(program.log()));
    }
  }

  private void addFields(String path, JsonNode node) {
    if (node.isArray()) {
      node.forEach(item -> addFields(path + "[]", item));
    }
    for (var field : node.properties()) {
      var name = path + "." + field.getKey();
      commandFacts.add(name + " as " + field.getValue().getNodeType());
      if (ENUMERATED.contains(field.getKey())) {
        commandFacts.add(name + " = " + field.getValue());
      }
      addFields(name, field.getValue());
    }
  }
}
