package occm.core.problem;

import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of {@link Problem}. Users see their names in events, conditions, metrics and JSON. */
public enum Reason {
  // The process, Kubernetes, Nodes and routes.
  DRIFT_DETECTED("DriftDetected"),
  FAILED_TO_CREATE_ROUTE("FailedToCreateRoute"),
  INVALID_CONFIGURATION("InvalidConfiguration"),
  INVALID_KUBECONFIG("InvalidKubeconfig"),
  INVALID_NODE_IP("InvalidNodeIP"),
  KUBERNETES_CONFLICT("KubernetesConflict"),
  KUBERNETES_ERROR("KubernetesError"),
  KUBERNETES_FORBIDDEN("KubernetesForbidden"),
  KUBERNETES_UNAUTHORIZED("KubernetesUnauthorized"),
  KUBERNETES_UNREACHABLE("KubernetesUnreachable"),
  LEADERSHIP_LOST("LeadershipLost"),
  LOAD_BALANCER_CLASS_NOT_SERVED("LoadBalancerClassNotServed"),
  NOT_LEADER("NotLeader"),
  OUT_OF_SERVICE_WITHHELD("OutOfServiceWithheld"),
  ROUTE_OUTSIDE_CLUSTER_CIDR("RouteOutsideClusterCIDR"),
  SERVER_GONE("ServerGone"),
  STOPPING("Stopping"),

  // The cloud and its configuration.
  ENDPOINT_MISSING("EndpointMissing"),
  INTERRUPTED("Interrupted"),
  INVALID_ID("InvalidId"),
  INVALID_PROVIDER_ID("InvalidProviderID"),
  LOGIN_FAILED("LoginFailed"),
  LOGIN_REJECTED("LoginRejected"),
  NOT_FOUND("NotFound"),
  OCTAVIA_VERSION_UNKNOWN("OctaviaVersionUnknown"),
  OPEN_STACK_BUSY("OpenStackBusy"),
  OPEN_STACK_ERROR("OpenStackError"),
  OPEN_STACK_REFUSED("OpenStackRefused"),
  OPEN_STACK_TIMEOUT("OpenStackTimeout"),
  OPEN_STACK_UNREACHABLE("OpenStackUnreachable"),
  PAUSED("Paused"),
  PROJECT_CHANGED("ProjectChanged"),
  PROVIDER_ID_IN_OTHER_REGION("ProviderIDInOtherRegion"),
  QUOTA_EXCEEDED("QuotaExceeded"),
  REGION_UNAVAILABLE("RegionUnavailable"),
  ROUTER_NOT_FOUND("RouterNotFound"),
  ROUTES_UNSUPPORTED("RoutesUnsupported"),
  SERVER_AMBIGUOUS("ServerAmbiguous"),
  SERVER_NOT_FOUND("ServerNotFound"),
  STALE_PROVIDER_ID("StaleProviderID"),
  UNKNOWN_REGION("UnknownRegion"),
  UNTRUSTED_CERTIFICATE("UntrustedCertificate"),
  WRONG_PROJECT("WrongProject"),

  // Load balancers.
  ANNOTATIONS_TOO_LARGE("AnnotationsTooLarge"),
  CERTIFICATE_EXPIRED("CertificateExpired"),
  CERTIFICATE_MISSING("CertificateMissing"),
  CERTIFICATE_UNAVAILABLE("CertificateUnavailable"),
  CERTIFICATE_UNUSABLE("CertificateUnusable"),
  CLUSTER_UNKNOWN("ClusterUnknown"),
  DISABLED("Disabled"),
  FLOATING_IP_IN_USE("FloatingIpInUse"),
  FLOATING_IP_LOST("FloatingIpLost"),
  INVALID_SETTING("InvalidSetting"),
  LOAD_BALANCER_AFFINITY_IGNORED("LoadBalancerAffinityIgnored"),
  LOAD_BALANCER_ANNOTATION_RESPELT("LoadBalancerAnnotationRespelt"),
  LOAD_BALANCER_ANNOTATION_UNKNOWN("LoadBalancerAnnotationUnknown"),
  LOAD_BALANCER_AVAILABILITY_ZONES_IGNORED("LoadBalancerAvailabilityZonesIgnored"),
  LOAD_BALANCER_CHANGE_NEEDS_RECREATE("LoadBalancerChangeNeedsRecreate"),
  LOAD_BALANCER_CHILD_IN_ERROR("LoadBalancerChildInError"),
  LOAD_BALANCER_CONNECTION_LIMIT_IGNORED("LoadBalancerConnectionLimitIgnored"),
  LOAD_BALANCER_ENDPOINTS_REFUSED("LoadBalancerEndpointsRefused"),
  LOAD_BALANCER_FAMILY_CLOSED("LoadBalancerFamilyClosed"),
  LOAD_BALANCER_FLAVOR_IGNORED("LoadBalancerFlavorIgnored"),
  LOAD_BALANCER_FLOATING_IP_SKIPPED("LoadBalancerFloatingIPSkipped"),
  LOAD_BALANCER_FORCED_INTERNAL("LoadBalancerForcedInternal"),
  LOAD_BALANCER_GROUP_CONFLICT("LoadBalancerGroupConflict"),
  LOAD_BALANCER_IMMUTABLE("LoadBalancerImmutable"),
  LOAD_BALANCER_IN_ERROR("LoadBalancerInError"),
  LOAD_BALANCER_LEFT_OVER("LoadBalancerLeftOver"),
  LOAD_BALANCER_LOCAL_WITHOUT_MONITOR("LoadBalancerLocalWithoutMonitor"),
  LOAD_BALANCER_MEMBERS_LEFT("LoadBalancerMembersLeft"),
  LOAD_BALANCER_MISSING("LoadBalancerMissing"),
  LOAD_BALANCER_NOT_FOUND("LoadBalancerNotFound"),
  LOAD_BALANCER_NOT_INVITED("LoadBalancerNotInvited"),
  LOAD_BALANCER_NOT_OURS("LoadBalancerNotOurs"),
  LOAD_BALANCER_NOT_SHAREABLE("LoadBalancerNotShareable"),
  LOAD_BALANCER_POOL_SHARED("LoadBalancerPoolShared"),
  LOAD_BALANCER_PORT_IN_USE("LoadBalancerPortInUse"),
  LOAD_BALANCER_PROTECTED("LoadBalancerProtected"),
  LOAD_BALANCER_PROTOCOL_LEFT("LoadBalancerProtocolLeft"),
  LOAD_BALANCER_RENAME("LoadBalancerRename"),
  LOAD_BALANCER_RESTRICTION_MISSPELT("LoadBalancerRestrictionMisspelt"),
  LOAD_BALANCER_SETTING_IGNORED("LoadBalancerSettingIgnored"),
  LOAD_BALANCER_SHARED("LoadBalancerShared"),
  LOAD_BALANCER_SINGLE_STACK("LoadBalancerSingleStack"),
  LOAD_BALANCER_SOURCE_RANGES_IGNORED("LoadBalancerSourceRangesIgnored"),
  LOAD_BALANCER_STEP_FORBIDDEN("LoadBalancerStepForbidden"),
  LOAD_BALANCER_STILL_PUBLIC("LoadBalancerStillPublic"),
  LOAD_BALANCER_STUCK("LoadBalancerStuck"),
  LOAD_BALANCER_TAGS_IGNORED("LoadBalancerTagsIgnored"),
  LOAD_BALANCER_TCP_ONLY_SETTING("LoadBalancerTcpOnlySetting"),
  LOAD_BALANCER_TIMEOUTS_IGNORED("LoadBalancerTimeoutsIgnored"),
  LOAD_BALANCER_UNSETTLED("LoadBalancerUnsettled"),
  LOAD_BALANCER_WITHOUT_MEMBERS("LoadBalancerWithoutMembers"),
  LOAD_BALANCER_WOULD_EMPTY_POOL("LoadBalancerWouldEmptyPool"),
  LOAD_BALANCER_WOULD_OPEN_ANOTHER("LoadBalancerWouldOpenAnother"),
  LOAD_BALANCER_WOULD_STOP_ANOTHER("LoadBalancerWouldStopAnother"),
  MEMBER_UNHEALTHY("MemberUnhealthy"),
  NODE_PORT_BLOCKED("NodePortBlocked"),
  NO_MEMBER("NoMember"),
  NO_MEMBERS("NoMembers"),
  NO_ROUTE_TO_PODS("NoRouteToPods"),
  POLICY_VIOLATION("PolicyViolation"),
  REPLACEMENT_REFUSED("ReplacementRefused"),
  SECRET_NOT_FOUND("SecretNotFound"),
  SECURITY_GROUP_KINDS_MIXED("SecurityGroupKindsMixed"),
  SUBNETS_NOT_ROUTED("SubnetsNotRouted"),
  SUBNET_UNKNOWN("SubnetUnknown"),
  UNSUPPORTED_SETTING("UnsupportedSetting"),
  UN_AVAILABLE_LOAD_BALANCER("UnAvailableLoadBalancer"),
  VIP_PORT_ABANDONED("VipPortAbandoned"),

  // Flags and commands.
  CANNOT_LISTEN("CannotListen"),
  CONTROLLER_OFF("ControllerOff"),
  INVALID_FLAG("InvalidFlag"),
  INVALID_MANIFEST("InvalidManifest"),
  INVALID_SERVING_CERTIFICATE("InvalidServingCertificate"),
  LAST_TRY_FAILED("LastTryFailed"),
  NOT_CONFIRMED("NotConfirmed"),
  NOT_NOTICED("NotNoticed"),
  NOT_OURS("NotOurs"),
  READ_ONLY("ReadOnly"),
  ROLLBACK("Rollback");

  private final String text;

  Reason(String text) {
    this.text = text;
  }

  /** Empty for a reason that no problem has, such as Ready, or that another release wrote. */
  public static Optional<Reason> named(String text) {
    return Stream.of(values()).filter(reason -> reason.text.equals(text)).findFirst();
  }

  @Override
  public String toString() {
    return text;
  }
}
