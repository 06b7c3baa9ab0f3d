package occm.octavia.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occm.core.problem.Problem;
import occm.core.problem.Reason;
import occm.octavia.model.FloatingIpAction;
import occm.octavia.model.Lookup;
import occm.octavia.model.Step;
import occm.octavia.model.Tags;
import occm.octavia.ownership.Claim;
import occm.octavia.ownership.Namespaces;
import occm.openstack.network.FloatingIp;

/** Keeps an owner from another namespace's load balancer and address, unless it is invited. */
record IsolationValidator(PlanInput input) {
  /** For a guest that was there before. It goes on serving, but may open nothing new. */
  Optional<Problem> ofSettledGuest() {
    return input
        .claims()
        .target()
        .filter(claim -> claim.isGuest() && !claim.listeners().isEmpty())
        .flatMap(this::uninvited)
        .map(
            problem ->
                new Problem(
                    problem.reason(),
                    problem.cause() + " Its listeners were left, but it may open no more.",
                    problem.fix()));
  }

  List<Problem> errors(Answers answers) {
    var errors = new ArrayList<Problem>();
    input
        .claims()
        .target()
        .filter(
            claim ->
                claim.isGuest()
                    ? claim.listeners().isEmpty()
                    : Tags.isProtectedAndUnused(claim.loadBalancer()))
        .flatMap(this::uninvited)
        .ifPresent(errors::add);
    var portId = input.vip().portId();
    if (input.settings().namespaceIsolation() && !portId.isEmpty() && input.staying().isEmpty()) {
      answers.get(new Lookup.LoadBalancersOnPort(portId)).stream()
          .filter(
              root ->
                  input.claims().all().stream()
                      .noneMatch(claim -> claim.isHost() && claim.id().equals(root.id())))
          .forEach(
              root ->
                  errors.add(
                      new Problem(
                          Reason.INVALID_SETTING,
                          "port-id is \"%s\", which is the VIP port of another load balancer."
                              .formatted(portId),
                          "Choose a port that is free.")));
    }
    return errors;
  }

  /** The steps are checked, and not the settings, since several settings can lead to an address. */
  List<Problem> errors(List<Step> steps) {
    if (!input.settings().namespaceIsolation()
        || input.claims().target().filter(Claim::isGuest).isPresent()) {
      return List.of();
    }
    var ownPort = input.claims().target().map(claim -> claim.loadBalancer().vipPortId());
    return steps.stream()
        .flatMap(
            step ->
                switch (step.action()) {
                  case FloatingIpAction.Attach(_, var ip) -> Stream.of(ip);
                  case FloatingIpAction.Replace(_, var ip) -> Stream.of(ip);
                  case FloatingIpAction.Detach(var ip) -> Stream.of(ip);
                  default -> Stream.<FloatingIp>empty();
                })
        .filter(ip -> !ownPort.equals(Optional.of(ip.portId())))
        .flatMap(
            ip ->
                new Namespaces(input.request())
                        .refusalOf(ip)
                        .map(
                            refusal ->
                                problem(
                                    "Floating IP " + ip.floatingIpAddress(),
                                    refusal,
                                    "choose another address"))
                        .stream())
        .toList();
  }

  /** Another namespace's group always needs the invitation. */
  private Optional<Problem> uninvited(Claim claim) {
    boolean byGroup = input.group().isPresent();
    if (!input.settings().namespaceIsolation() && (!byGroup || input.ownGroup().isPresent())) {
      return Optional.empty();
    }
    return new Namespaces(input.request())
        .refusalOf(claim.loadBalancer())
        .filter(_ -> input.ownGroup().filter(claim::isOf).isEmpty() || claim.isHost())
        .map(
            refusal ->
                problem(
                    "Load balancer " + claim.id(),
                    refusal,
                    "remove "
                        + (claim.isHost() ? "adopt" : byGroup ? "group" : "load-balancer-id")));
  }

  private Problem problem(String resource, Namespaces.Refusal refusal, String otherwise) {
    var own = input.request().owner().namespace();
    var whose =
        refusal
            .namespace()
            .map(
                name ->
                    "belongs to the namespace %s, which has not invited %s".formatted(name, own))
            .orElse("belongs to no namespace of this cluster");
    var ask =
        refusal
            .inviter()
            .map(
                inviter ->
                    "Ask for %s to be added to the share-with annotation of Service %s"
                        .formatted(own, inviter.path()))
            .orElse("Ask the cluster's operator to give it the tag " + Tags.invitationOf(own));
    return new Problem(
        Reason.LOAD_BALANCER_NOT_INVITED,
        resource + " " + whose + ".",
        ask + ", or " + otherwise + ".");
  }
}
