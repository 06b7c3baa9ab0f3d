package occm.octavia.faults;

import occm.octavia.faults.check.CloudState;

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

  record NextBootFails() implements CloudEvent {
    @Override
    public void apply(Environment env) {
      env.cloud.loadBalancers().failNextBoot();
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
