package occm.e2e.benchmark;

import java.nio.file.Path;
import java.util.List;

/** A controller to measure, and the flags that it runs with. */
record Contender(String name, Path binary, List<String> flags) {}
