package occm.octavia.faults;

import java.util.List;
import java.util.function.Supplier;
import occm.core.model.Service;
import occm.core.rig.ServiceDraft;
import occm.core.service.LoadBalancers;
import occm.core.service.Progress;
import occm.core.service.ServiceAccess;
import occm.octavia.faults.check.Setup;

/**
 * A tenant whom nobody has invited. It reads another Service's IDs, ports and addresses, and writes
 * them into its own. The checks count its Service's resources as a stranger's, so any write for it
 * that touches another's is a violation.
 */
final class Intruder {
  static final String NAMESPACE = "intruder";
  static final String SERVICE = NAMESPACE + "/web";

  /** Where a copied value goes. */
  enum Field {
    LOAD_BALANCER_ID,
    ADOPT,
    RECREATE,
    BOUND_TO,
    GROUP,
    VIP_PORT,
    SERVERS_PORT,
    ABANDONED_PORTS,
    LOAD_BALANCER_IP,
    FLOATING_IP,
    ADDRESS,
    HOSTNAME,
    MOVING_FROM,
    REPLACED,
    INTERNAL
  }

  private Intruder() {}

  /** Adds to what the Service has, unless it starts {@code afresh}. */
  record Copy(String victim, List<Field> fields, boolean afresh) implements Event {
    @Override
    public void apply(Environment env) {
      boolean invited =
          env.truth.invitations.values().stream().anyMatch(given -> given.contains("*"));
      ServiceResources.of(env, victim)
          .filter(_ -> env.setup.has(Setup.Option.ISOLATION) && !invited)
          .ifPresent(
              resources -> {
                if (env.kube.find(SERVICE).isEmpty()) {
                  env.kube.create(ServiceDraft.aService(SERVICE).tcp(77));
                }
                ServiceEvent.live(env, SERVICE)
                    .ifPresent(
                        own ->
                            env.kube.edit(
                                SERVICE,
                                draft -> {
                                  own.annotations().keySet().stream()
                                      .filter(_ -> afresh)
                                      .forEach(draft::without);
                                  return copy(
                                      fields, resources, own.uid(), afresh ? draft.at("") : draft);
                                }));
              });
    }
  }

  static boolean is(Service service) {
    return service.name().namespace().equals(NAMESPACE);
  }

  static ServiceDraft copy(
      List<Field> fields, ServiceResources victim, String uid, ServiceDraft draft) {
    var balancer = victim.balancer();
    var id = balancer.id();
    var address = victim.cloud().addressOf(balancer);
    var portId = balancer.text("vip_port_id");
    var serversPort =
        victim.cloud().ports().stream()
            .filter(port -> port.text("device_owner").startsWith("compute:"))
            .findFirst()
            .orElseThrow();
    for (var field : fields) {
      switch (field) {
        case LOAD_BALANCER_ID -> draft.with(ServiceEvent.ID, id);
        case ADOPT -> draft.with("adopt", id);
        case RECREATE -> draft.with("recreate", id);
        case BOUND_TO -> draft.with("bound-to", uid + "/" + id);
        case GROUP -> draft.with("group", "default/edge");
        case VIP_PORT -> draft.with("port-id", portId);
        case SERVERS_PORT -> draft.with("port-id", serversPort.id());
        case ABANDONED_PORTS ->
            draft.with("abandoned-ports", uid + "/" + portId + "," + serversPort.id());
        case LOAD_BALANCER_IP -> draft.at(address);
        case FLOATING_IP -> draft.with("floating-ip", address);
        case ADDRESS -> draft.with("load-balancer-address", address);
        case HOSTNAME -> draft.with("hostname", address + ".example.org");
        case MOVING_FROM -> draft.with("moving-from", uid + "/" + balancer.text("vip_address"));
        case REPLACED ->
            draft.with(
                "replaced",
                "%s/load-balancer:%s:%s:%s:::"
                    .formatted(
                        uid, balancer.text("provider"), balancer.text("vip_subnet_id"), portId));
        case INTERNAL -> draft.internal();
      }
    }
    return draft;
  }

  /** Tells the checks for whom a write is made. */
  static LoadBalancers watching(Environment env, LoadBalancers real) {
    return new Interceptor() {
      @Override
      public Progress reconcile(ServiceAccess access, Supplier<Progress> work) {
        boolean outer = env.servingIntruder;
        env.servingIntruder = is(access.service());
        try {
          return work.get();
        } finally {
          env.servingIntruder = outer;
        }
      }
    }.around(real);
  }
}
