package occm.app.nativeimage;

import java.lang.reflect.Executable;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeReflection;

/**
 * Registers each of our records and enums that the binary holds, so that no list of them can go
 * stale.
 */
public final class RecordReflection implements Feature {
  @Override
  public void beforeAnalysis(BeforeAnalysisAccess analysis) {
    analysis.registerSubtypeReachabilityHandler((_, type) -> register(type), Record.class);
    analysis.registerSubtypeReachabilityHandler((_, type) -> register(type), Enum.class);
  }

  private static void register(Class<?> type) {
    if (!Reflected.includes(type)) {
      return;
    }
    RuntimeReflection.register(type);
    RuntimeReflection.register(Reflected.membersOf(type).toArray(Executable[]::new));
    if (type.isRecord()) {
      RuntimeReflection.registerAllRecordComponents(type);
    }
  }
}
