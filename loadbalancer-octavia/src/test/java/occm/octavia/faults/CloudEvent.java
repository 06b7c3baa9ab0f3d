package occm.octavia.faults;

import occm.octavia.faults.check.CloudState;
import occm.octavia.faults.check.DesiredService;
import occm.octavia.faults.check.Setup.Option;
import occm.sim.octavia.ChildKind;

/** What happens inside Octavia, or is done by the cloud's operator. */
interface CloudEvent extends Event {

  enum Kind {
    FAILOVER,
    ERROR,
    STUCK
  }

  record Incident(String service, Kind kind) implements CloudEvent {
    @Override
    public void apply(Environment env) {
      var control = env.cloud.loadBalancers();
      ServiceResources.of(env, service)
          .ifPresent(
              resources -> {
                switch (kind) {
                  case FAILOVER -> control.failover(resources.balancer().id());
                  case ERROR -> control.fail(resources.balancer().id());
                  case STUCK -> control.stick(resources.balancer().id());
                }
              });
    }
  }

  /** The Service's first listener, pool, member or monitor goes to ERROR. */
  record ChildFails(String service, ChildKind kind) implements CloudEvent {
    @Override
    public void apply(Environment env) {
      ServiceResources.of(env, service)
          .filter(resources -> resources.balancer().status().equals("ACTIVE"))
          .flatMap(resources -> resources.first(kind))
          .ifPresent(child -> env.cloud.loadBalancers().failChild(child.id()));
    }
  }

  /** Octavia accepts the next writes of that kind, and each ends in ERROR. */
  record NextWritesFail(ChildKind kind, int count) implements CloudEvent {
    @Override
    public void apply(Environment env) {
      env.cloud.loadBalancers().failNextWrites(kind, count);
    }
  }

  /**
   * The secret that the Service names, or its SNI one if it has that too, is deleted in Barbican.
   */
  record DeleteCertificate(String service) implements CloudEvent {
    @Override
    public void apply(Environment env) {
      env.kube
          .find(service)
          .flatMap(
              stored ->
                  new DesiredService(stored).certificates().stream().reduce((_, last) -> last))
          .filter(_ -> !env.setup.has(Option.UNCHECKED_CERTIFICATES))
          .filter(env.truth.deletedCertificates::add)
          .ifPresent(env.cloud.certificates()::delete);
    }
  }

  record NextBootFails() implements CloudEvent {
    @Override
    public void apply(Environment env) {
      env.cloud.loadBalancers().failNextBoot();
      env.truth.aCreateFailed = true;
    }
  }

  /** The operator frees what is pending, and fails over what is in ERROR. */
  record OperatorRepairs() implements CloudEvent {
    @Override
    public void apply(Environment env) {
      for (var balancer : CloudState.of(env.cloud).balancers()) {
        if (balancer.status().equals("ERROR")) {
          env.cloud.loadBalancers().failover(balancer.id());
        } else {
          env.cloud.loadBalancers().release(balancer.id());
        }
      }
    }
  }
}
