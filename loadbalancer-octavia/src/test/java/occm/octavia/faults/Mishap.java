package occm.octavia.faults;

import occm.core.safety.Mode;

/** What befalls the controller's process, or its link to Kubernetes. */
interface Mishap extends Event {

  enum Blow {
    CRASH_BEFORE,
    /** The write is done, and its answer dies with the process. */
    CRASH_AFTER,
    LOSE_ANSWER,
    /** It freezes just before the write, and wakes when another has led for the next few steps. */
    DEPOSE
  }

  /** Strikes at a coming write, to the cloud or to Kubernetes. The next one is 1. */
  record AtWrite(int number, Blow blow) implements Mishap {
    @Override
    public void happen(Stage stage) {
      stage.blows.put(stage.attempts + number, blow);
    }
  }

  record Restart() implements Mishap {
    @Override
    public void happen(Stage stage) {
      stage.stop();
    }
  }

  record StaleCache(int seconds) implements Mishap {
    @Override
    public void happen(Stage stage) {
      stage.leader().lag(seconds);
    }
  }

  record ApiServerRestart(int seconds) implements Mishap {
    @Override
    public void happen(Stage stage) {
      stage.apiServerBackAt = stage.time.elapsed().plusSeconds(seconds);
      stage.leader().lag(seconds + 3);
    }
  }

  /** A controller runs for a while with the credentials of another project. */
  record WrongProject(int seconds) implements Mishap {
    @Override
    public void happen(Stage stage) {
      stage.stop();
      stage.inWrongProject = true;
      stage.leader();
      stage.inWrongProject = false;
      stage.run(seconds);
      stage.stop();
    }
  }

  record Brake(Mode mode) implements Mishap {
    @Override
    public void happen(Stage stage) {
      stage.mode = mode;
    }
  }
}
