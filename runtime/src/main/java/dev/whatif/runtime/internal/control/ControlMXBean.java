package dev.whatif.runtime.internal.control;

/** The registry as JMX shows it, with an attribute for each {@link dev.whatif.live.Variable}. JConsole can edit no arrays. */
public interface ControlMXBean {
  String getScope();

  void setScope(String scope);

  String getExclude();

  void setExclude(String exclude);

  String getTarget();

  void setTarget(String target);

  String getSpeedups();

  void setSpeedups(String percents);

  /** In percent; 0 for no bound. */
  double getMaxSlowdown();

  void setMaxSlowdown(double percent);

  boolean isPaused();

  void setPaused(boolean paused);

  String getState();

  String getFailure();

  long getExperiments();

  long getVisits();

  long getDelayInserted();

  long getSamplesDropped();

  /** Ends profiling, and lets the program run on. */
  void stop();
}
