package occm.e2e.lab;

import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Makes the classes of packet tests take turns. Their names keep them out of a plain ./test. */
@Execution(ExecutionMode.SAME_THREAD)
abstract class Packets {}
