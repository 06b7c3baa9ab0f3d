package occm.app.command.check;

import java.util.function.Consumer;
import occm.core.problem.Problem;

/** Adds the results of one check to the report. */
record Check(String name, String region, Consumer<CheckReport.Line> sink) {
  void pass(String detail) {
    sink.accept(new CheckReport.Line(name, region, CheckReport.OK, detail, ""));
  }

  void warn(String cause, String fix) {
    sink.accept(new CheckReport.Line(name, region, CheckReport.WARNING, cause, fix));
  }

  void fail(String cause, String fix) {
    sink.accept(new CheckReport.Line(name, region, CheckReport.FAILED, cause, fix));
  }

  void fail(Problem problem) {
    fail(problem.cause(), problem.fix());
  }
}
