package occm.octavia.faults;

import occm.octavia.faults.check.Picture;

/** What happens inside Octavia, or is done by the cloud's operator. */
interface CloudEvent extends Event {

  enum Fate {
    FAILOVER,
    ERROR,
    STUCK
  }

  record Befall(String service, Fate fate) implements CloudEvent {
    @Override
    public void happen(Stage stage) {
      var control = stage.cloud.loadBalancers();
      Holdings.of(stage, service)
          .ifPresent(
              held -> {
                switch (fate) {
                  case FAILOVER -> control.failover(held.balancer().id());
                  case ERROR -> control.fail(held.balancer().id());
                  case STUCK -> control.stick(held.balancer().id());
                }
              });
    }
  }

  record NextBootFails() implements CloudEvent {
    @Override
    public void happen(Stage stage) {
      stage.cloud.loadBalancers().failNextBoot();
    }
  }

  /** The operator frees what is pending, and fails over what is in ERROR. */
  record Mend() implements CloudEvent {
    @Override
    public void happen(Stage stage) {
      for (var balancer : Picture.of(stage.cloud).balancers()) {
        if (balancer.status().equals("ERROR")) {
          stage.cloud.loadBalancers().failover(balancer.id());
        } else {
          stage.cloud.loadBalancers().release(balancer.id());
        }
      }
    }
  }
}
