package occm.octavia.faults;

import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.GroupCheck;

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
