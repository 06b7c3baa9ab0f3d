package occm.octavia.faults;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.GroupCheck;
import occm.octavia.faults.check.Item;
import occm.octavia.faults.check.Setup;

/** What teams do to share load balancers by name, and across namespaces. */
interface TenantEvent extends Event {
  String GROUP = "group";
  String SHARE_WITH = "share-with";

  /** Creates the Service if need be. The group is {@code namespace/name}. */
  record Join(String service, String group) implements TenantEvent {
    @Override
    public void apply(Environment env) {
      new ServiceEvent.Create(service).apply(env);
      new ServiceEvent.Unshare(service).apply(env);
      ServiceEvent.live(env, service)
          .map(DesiredService::new)
          .filter(old -> !old.group().equals(group))
          .ifPresent(
              old -> {
                env.kube.edit(
                    service, draft -> draft.with(GROUP, group.replace(old.namespace() + "/", "")));
                var facts = env.facts();
                var joined = new DesiredService(env.kube.get(service));
                var members =
                    facts.services().stream()
                        .filter(
                            other -> other.group().equals(group) && other.service().hasFinalizer())
                        .toList();
                if (new GroupCheck(facts).balancerOf(joined).isPresent()
                    || joined.isInAnothersGroup()
                    || !old.group().isEmpty()) {
                  env.truth.moving.add(old.service().uid());
                }
                // Until the group has a load balancer, any that was taken up may turn out to be its
                // first.
                if (members.size() > 1 && new GroupCheck(facts).balancerOf(joined).isEmpty()) {
                  members.forEach(member -> env.truth.moving.add(member.service().uid()));
                }
              });
    }
  }

  record Leave(String service) implements TenantEvent {
    @Override
    public void apply(Environment env) {
      ServiceEvent.live(env, service)
          .filter(old -> !new DesiredService(old).group().isEmpty())
          .ifPresent(
              old -> {
                env.kube.edit(service, draft -> draft.without(GROUP));
                env.truth.moving.add(old.uid());
              });
    }
  }

  /** The operator lets the Service's namespace use the load balancer that it is to adopt. */
  record OperatorInvites(String service) implements TenantEvent {
    @Override
    public void apply(Environment env) {
      ServiceEvent.live(env, service)
          .filter(_ -> env.setup.has(Setup.Option.ISOLATION))
          .map(DesiredService::new)
          .ifPresent(
              desired ->
                  CloudState.of(env.cloud)
                      .balancer(desired.annotation("adopt"))
                      .ifPresent(balancer -> invite(env, desired.namespace(), balancer)));
    }

    private static void invite(Environment env, String namespace, Item balancer) {
      if (new OpenStackUser(env).tag(balancer, "occm_share_" + namespace)) {
        env.truth
            .operatorInvitations
            .computeIfAbsent(balancer.id(), _ -> new HashSet<>())
            .add(namespace);
      }
    }
  }

  /** The operator labels a namespace, so that the policy holds for it or no longer does. */
  record Police(String namespace, boolean on) implements TenantEvent {
    @Override
    public void apply(Environment env) {
      if (env.setup.has(Setup.Option.POLICY)) {
        env.kube.putNamespace(namespace, on ? Map.of("policed", "true") : Map.of());
        env.truth.policed.remove(namespace);
        env.truth.policed.addAll(on ? List.of(namespace) : List.of());
      }
    }
  }

  /** Sets {@code share-with}, or removes it if {@code namespaces} is empty. */
  record Invite(String service, String namespaces) implements TenantEvent {
    @Override
    public void apply(Environment env) {
      ServiceEvent.live(env, service)
          .filter(_ -> !namespaces.equals("*") || env.kube.find(Intruder.SERVICE).isEmpty())
          .ifPresent(
              host -> {
                env.truth
                    .invitations
                    .computeIfAbsent(host.name().namespace(), _ -> new HashSet<>())
                    .add(namespaces);
                env.kube.edit(
                    service,
                    draft ->
                        namespaces.isEmpty()
                            ? draft.without(SHARE_WITH)
                            : draft.with(SHARE_WITH, namespaces));
              });
    }
  }
}
