package occm.octavia.faults;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import occm.core.model.Service;
import occm.core.model.ServiceClasses;
import occm.core.model.ServiceName;
import occm.core.queue.Scheduler;
import occm.core.safety.ProjectCheck;
import occm.core.safety.WriteGuard;
import occm.core.service.LoadBalancers;
import occm.core.service.Progress;
import occm.core.service.ServiceAccess;
import occm.openstack.transport.Transport;

/** Wraps parts of the controller, so that a test can inject a bug for the checker to find. */
interface Interceptor {
  Interceptor NONE = new Interceptor() {};

  default String cloudConf(String real) {
    return real;
  }

  default Transport transport(Transport real) {
    return real;
  }

  default WriteGuard guard(WriteGuard real) {
    return real;
  }

  default ProjectCheck projectCheck(ProjectCheck real) {
    return real;
  }

  default ServiceAccess access(ServiceAccess real) {
    return real;
  }

  default Progress reconcile(ServiceAccess access, Supplier<Progress> work) {
    return work.get();
  }

  default LoadBalancers around(LoadBalancers real) {
    return new LoadBalancers() {
      @Override
      public ServiceClasses classes() {
        return real.classes();
      }

      @Override
      public void start(Scheduler scheduler, Consumer<ServiceName> wake) {
        real.start(scheduler, wake);
      }

      @Override
      public List<String> regions() {
        return real.regions();
      }

      @Override
      public String regionOf(Service service) {
        return real.regionOf(service);
      }

      @Override
      public Progress ensure(ServiceAccess service) {
        return reconcile(service, () -> real.ensure(access(service)));
      }

      @Override
      public Progress remove(ServiceAccess service) {
        return reconcile(service, () -> real.remove(access(service)));
      }
    };
  }
}
