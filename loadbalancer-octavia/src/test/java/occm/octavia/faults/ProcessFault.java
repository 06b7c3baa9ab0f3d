package occm.octavia.faults;

import occm.core.safety.Mode;

/** Faults of the controller's process, or of its connection to Kubernetes. */
interface ProcessFault extends Event {

  enum WriteFault {
    CRASH_BEFORE,
    /** The write takes effect, and the process dies before it reads the answer. */
    CRASH_AFTER,
    LOSE_ANSWER,
    /** It freezes just before the write, and wakes when another has led for the next few steps. */
    LOSE_LEASE
  }

  /** Fails a coming write, to the cloud or to Kubernetes. The next one is 1. */
  record AtWrite(int number, WriteFault fault) implements ProcessFault {
    @Override
    public void apply(Environment env) {
      env.writeFaults.put(env.attempts + number, fault);
    }
  }

  record Restart() implements ProcessFault {
    @Override
    public void apply(Environment env) {
      env.stop();
    }
  }

  record StaleCache(int seconds) implements ProcessFault {
    @Override
    public void apply(Environment env) {
      env.leader().lag(seconds);
    }
  }

  record ApiServerRestart(int seconds) implements ProcessFault {
    @Override
    public void apply(Environment env) {
      env.apiServerBackAt = env.time.elapsed().plusSeconds(seconds);
      env.leader().lag(seconds + 3);
    }
  }

  /** A controller runs for a while with the credentials of another project. */
  record WrongProject(int seconds) implements ProcessFault {
    @Override
    public void apply(Environment env) {
      env.stop();
      env.inWrongProject = true;
      env.leader();
      env.inWrongProject = false;
      env.run(seconds);
      env.stop();
    }
  }

  record SetMode(Mode mode) implements ProcessFault {
    @Override
    public void apply(Environment env) {
      env.mode = mode;
    }
  }
}
