package occm.octavia.faults;

import java.util.List;
import occm.octavia.faults.check.CopyCheck;
import occm.octavia.faults.check.Setup;
import occm.octavia.rig.Secrets;

/** What cert-manager and users do with the Secret of the Service {@code web}. */
record SecretEvent(Change change) implements Event {
  enum Change {
    ISSUE,
    USE,
    STOP_USING,
    DELETE_COPY
  }

  @Override
  public void apply(Environment env) {
    switch (change) {
      case ISSUE -> env.kube.putSecret("tls", Secrets.issued(Secrets.FAR));
      case USE ->
          env.kube.edit(
              "web", web -> web.with("tls-secrets", "tls").with("client-ca-secret", "tls"));
      case STOP_USING ->
          env.kube.edit("web", web -> web.without("tls-secrets").without("client-ca-secret"));
      case DELETE_COPY -> {
        var copy = new CopyCheck(env.cloud).copies().getFirst();
        env.truth.deletedCertificates.add(copy);
        env.cloud.certificates().delete(copy);
        env.stop();
      }
    }
  }

  static List<Transition> transitions() {
    var setup = Setup.amphora(Setup.Option.SECRETS);
    var issue = new SecretEvent(Change.ISSUE);
    var web = new ServiceEvent.Create("web");
    var use = new SecretEvent(Change.USE);
    return List.of(
        Transition.of("create with a Secret", setup, issue, new Event.Together(List.of(web, use))),
        Transition.of("start using a Secret", setup, issue, web, use),
        Transition.of("renew a Secret", setup, issue, web, use, issue),
        Transition.of(
            "store a lost copy again", setup, issue, web, use, new SecretEvent(Change.DELETE_COPY)),
        Transition.of(
            "stop using a Secret", setup, issue, web, use, new SecretEvent(Change.STOP_USING)),
        Transition.of(
            "rebuild with a Secret", setup, issue, web, use, new ServiceEvent.Recreate("web")),
        Transition.of(
            "delete with a Secret", setup, issue, web, use, new ServiceEvent.Delete("web")));
  }
}
