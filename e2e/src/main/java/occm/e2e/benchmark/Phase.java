package occm.e2e.benchmark;

/** The phases of a run, in order. */
enum Phase {
  START("start five times"),
  INITIALISE("initialise Nodes"),
  CREATE("create Services"),
  ADD("add one Node"),
  REPLACE("replace a tenth of the Nodes"),
  RESTART("restart"),
  IDLE("idle"),
  DELETE("delete Services");

  final String title;

  Phase(String title) {
    this.title = title;
  }
}
