package occm.octavia.faults;

import java.util.HashSet;
import java.util.stream.Stream;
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
      var tags =
          Stream.concat(balancer.texts("tags").stream(), Stream.of("occm_share_" + namespace))
              .distinct()
              .map(tag -> "'" + tag + "'")
              .toList();
      if (new OpenStackUser(env)
          .send("PUT", "lbaas/loadbalancers/" + balancer.id(), "{'loadbalancer':{'tags':%s}}", tags)
          .isPresent()) {
        env.truth
            .operatorInvitations
            .computeIfAbsent(balancer.id(), _ -> new HashSet<>())
            .add(namespace);
      }
    }
  }

  /** Sets {@code share-with}, or removes it if {@code namespaces} is empty. */
  record Invite(String service, String namespaces) implements TenantEvent {
    @Override
    public void apply(Environment env) {
      ServiceEvent.live(env, service)
          .ifPresent(
              _ ->
                  env.kube.edit(
                      service,
                      draft ->
                          namespaces.isEmpty()
                              ? draft.without(SHARE_WITH)
                              : draft.with(SHARE_WITH, namespaces)));
    }
  }
}
