package occm.core.model;

import java.util.Optional;
import occm.core.problem.Problem;
import occm.core.problem.Reason;

/**
 * Decides by {@code spec.loadBalancerClass} which Services are this controller's.
 *
 * <p>The controllers of other classes may use a finalizer of the same name, and Kubernetes clears
 * the class when a Service's type changes. So where the class does not tell whose the finalizer is,
 * the condition does: only this controller writes it.
 *
 * @param name the class that is served, or empty
 * @param only whether Services without a class are left to another controller
 */
public record ServiceClasses(String name, boolean only) {
  /** As upstream's controller: the Services without a class. */
  public static final ServiceClasses DEFAULT = new ServiceClasses("", false);

  /** Whether this controller is to give the Service a load balancer. */
  public boolean serves(Service service) {
    return isSelected(service) && !service.deleting();
  }

  /** Whether it is to remove the Service's load balancer, and then the finalizer. */
  public boolean cleansUp(Service service) {
    if (!service.hasFinalizer()) {
      return false;
    }
    return service.isOfTypeLoadBalancer()
        ? service.deleting() && (isSelected(service) || wasTakenUp(service))
        // Upstream leaves no condition, so its Services count too unless classes are in use.
        : name.isEmpty() || wasTakenUp(service);
  }

  public boolean needsController(Service service) {
    return serves(service) || cleansUp(service);
  }

  /** Whether it asks for a load balancer of a class that is not served here. */
  public boolean isOfAnotherClass(Service service) {
    return service.isOfTypeLoadBalancer() && !isSelected(service);
  }

  /** Present if this controller served it under other keys. Its load balancer is left as it is. */
  public Optional<Problem> noLongerServed(Service service) {
    if (!isOfAnotherClass(service)
        || !service.hasFinalizer()
        || !wasTakenUp(service)
        || service.deleting()) {
      return Optional.empty();
    }
    var asked = service.spec().loadBalancerClass();
    return Optional.of(
        new Problem(
            Reason.LOAD_BALANCER_CLASS_NOT_SERVED,
            "This controller served the Service, but it %s. Its load balancer was left as it is, and its members no longer follow the Nodes."
                .formatted(whyOfAnotherClass(service)),
            "%s in [LoadBalancer]. Or delete the Service or change its type, which removes the load balancer."
                .formatted(
                    asked.isEmpty()
                        ? "Turn load-balancer-class-only off"
                        : "Set load-balancer-class = " + asked)));
  }

  /** Completes "The Service ...". */
  public String whyOfAnotherClass(Service service) {
    var asked = service.spec().loadBalancerClass();
    return asked.isEmpty()
        ? "has no loadBalancerClass while load-balancer-class-only is on"
        : "has the loadBalancerClass %s while load-balancer-class is %s"
            .formatted(asked, name.isEmpty() ? "not set" : name);
  }

  private boolean isSelected(Service service) {
    var asked = service.spec().loadBalancerClass();
    return service.isOfTypeLoadBalancer() && (asked.isEmpty() ? !only : asked.equals(name));
  }

  private static boolean wasTakenUp(Service service) {
    return service.condition().isPresent();
  }
}
