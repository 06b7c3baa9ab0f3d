package occm.octavia.assess;

import occm.core.model.ClusterView;
import occm.core.model.Service;
import occm.core.model.ServiceName;
import occm.core.problem.ProblemException;
import occm.core.time.Timekeeper;
import occm.octavia.desired.Desired;
import occm.octavia.naming.Names;
import occm.octavia.observed.Cloud;
import occm.octavia.observed.CloudReads;
import occm.octavia.observed.Observer;
import occm.octavia.observed.Subject;
import occm.octavia.placement.PlacementReader;
import occm.octavia.plan.PlanInput;
import occm.octavia.plan.Planner;
import occm.octavia.settings.ClusterSettings;
import occm.octavia.settings.SettingsReader;
import occm.openstack.config.CloudConfig;

/** The one path from a Service to its plan. */
public final class Assessor {
  // It is as old as the cluster, and upstream's role may list it.
  private static final ServiceName API_SERVICE = new ServiceName("default", "kubernetes");

  private final String clusterName;
  private final CloudConfig config;
  private final ClusterSettings settings;
  private final ClusterView cluster;
  private final Observer observer;
  private final PlacementReader placements;

  public Assessor(
      String clusterName, CloudConfig config, ClusterView cluster, Cloud cloud, Timekeeper time) {
    this.clusterName = clusterName;
    this.config = config;
    this.settings = ClusterSettings.from(config);
    this.cluster = cluster;
    this.observer = new Observer(cloud);
    this.placements = new PlacementReader(cloud, time);
  }

  public ClusterSettings settings() {
    return settings;
  }

  public String clusterId() {
    return cluster
        .service(API_SERVICE)
        .map(Service::uid)
        .orElseThrow(
            () ->
                new ProblemException(
                    "ClusterUnknown",
                    "The Service "
                        + API_SERVICE
                        + ", whose UID identifies this cluster, does not exist.",
                    "The API server makes it again within seconds."));
  }

  public Subject subject(Service service) {
    return new Subject(
        service,
        SettingsReader.read(service, config),
        settings,
        new Names(clusterName, clusterId(), service.name(), service.uid()),
        cluster.nodes(),
        cluster.services());
  }

  /**
   * Plans towards the Service's load balancer.
   *
   * @param missingForLong whether its load balancer has been gone for two drift checks
   */
  public Assessment toEnsure(Subject subject, CloudReads reads, boolean missingForLong) {
    var observed = observer.observe(subject, reads);
    var situation = PlanInput.of(subject, observed);
    var placement = placements.read(subject, observed, situation.claims());
    var desired = Desired.of(subject, situation.claims(), placement, observed.version());
    return new Assessment(situation, Planner.ensure(situation, placement, desired, missingForLong));
  }

  public Assessment toRemove(Subject subject, CloudReads reads) {
    var situation = PlanInput.of(subject, observer.observe(subject, reads));
    return new Assessment(situation, Planner.remove(situation));
  }
}
