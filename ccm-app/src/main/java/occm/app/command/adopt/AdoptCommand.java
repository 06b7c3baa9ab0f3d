package occm.app.command.adopt;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occm.app.command.access.Connections;
import occm.app.command.terminal.Report;
import occm.app.command.terminal.Terminal;
import occm.app.flags.CommandFlags;
import occm.app.flags.FlagException;
import occm.core.problem.ProblemException;
import occm.core.problem.Reason;
import occm.core.service.KubeServiceWriter;
import occm.core.service.ServiceWriter;
import occm.core.service.StaleServiceException;
import occm.octavia.inspect.Adoption;
import occm.octavia.inspect.AdoptionMarker;
import occm.octavia.model.Owner;

/**
 * Lists the {@code adopt} annotations that restored Services need. With --apply, sets them, and
 * marks the doubtful load balancers so that the controller may take those over.
 */
public record AdoptCommand(Connections connections, Terminal terminal) {
  private static final int MOST_TRIES = 5;

  public Report run() throws InterruptedException {
    var flags = connections.flags();
    if (!flags.get(CommandFlags.APPLY)
        && (flags.get(CommandFlags.YES) || !flags.operands().isEmpty())) {
      throw new FlagException(
          "IDs, tags and --yes go only with --apply.", "Add it, or leave them out.");
    }
    terminal.progress("Reading the project and the cluster");
    var found = CandidateSearch.run(connections);
    var chosen =
        flags.get(CommandFlags.APPLY)
            ? Candidate.choose(found.candidates(), flags.operands())
            : List.<Candidate>of();
    var outcomes = new HashMap<Candidate, String>();
    if (!chosen.isEmpty()) {
      var current = flags.get(CommandFlags.YES) ? found : confirm(chosen);
      var client = connections.kube().client(() -> {});
      var writer = new KubeServiceWriter(client, client, () -> {}, connections.time());
      for (var one : chosen) {
        terminal.progress("Annotating " + one.service());
        outcomes.put(
            one,
            current.candidates().contains(one)
                ? apply(one, writer)
                : "It has changed since it was listed. Run adopt again.");
      }
    }
    return AdoptReport.of(found, outcomes);
  }

  /** Searches again afterwards, since the answer may take any time. */
  private CandidateSearch confirm(List<Candidate> chosen) {
    var aside = terminal.aside();
    AdoptReport.of(new CandidateSearch(chosen, List.of()), Map.of()).printItems(aside);
    aside.line();
    var answer =
        terminal.ask(
            "Annotate %s? Their traffic then goes to this cluster. [y/N]"
                .formatted(Report.count(chosen.size(), "Service")));
    if (answer.filter(word -> word.matches("(?i)y|yes")).isEmpty()) {
      throw new ProblemException(
          Reason.NOT_CONFIRMED,
          "No Service was annotated.",
          answer.isEmpty() ? "Pass --yes where nobody can answer." : "");
    }
    return CandidateSearch.run(connections);
  }

  /** Returns why it failed, or the empty text. */
  private String apply(Candidate one, ServiceWriter writer) throws InterruptedException {
    if (one.adoption().doubt().isPresent()) {
      var owner = new Owner(one.service().namespace(), one.service().name(), one.uid());
      try {
        new AdoptionMarker(one.region().clients()).mark(one.adoption().loadBalancerId(), owner);
      } catch (ProblemException failure) {
        return failure.problem().message();
      }
    }
    return annotate(one, writer);
  }

  /** The controller may write the Service's status meanwhile. */
  private static String annotate(Candidate one, ServiceWriter writer) {
    for (int tries = 1; ; tries++) {
      try {
        var service =
            writer
                .readFresh(one.service())
                .filter(fresh -> fresh.uid().equals(one.uid()) && !fresh.deleting());
        if (service.isEmpty()) {
          return "The Service was deleted meanwhile.";
        }
        writer.annotate(
            service.get(), Map.of(Adoption.ANNOTATION, one.adoption().loadBalancerId()));
        return "";
      } catch (StaleServiceException _) {
        if (tries == MOST_TRIES) {
          return "The Service keeps changing. Run adopt again.";
        }
      } catch (ProblemException failure) {
        return failure.problem().message();
      }
    }
  }
}
