package dev.whatif.profile;

import java.util.Locale;

/** The one table of options, for the command line and the agent's argument alike. {@link Options} reads their values. */
public enum Option {
  PROGRESS("SPEC", true, "Count a method's returns, or a line's visits, as progress."),
  LATENCY("SPEC", true, "Time a method's calls, or from BEGIN..END."),
  SCOPE("PACKAGE", true, "Experiment on this package or class. Default: the program's own code."),
  EXCLUDE("PACKAGE", true, "Leave this package or class out of the scope."),
  TARGET("SPEC", true, "Try this method, line or region:NAME, and search for no others. SPEC@CALLER limits it to one caller."),
  INCLUSIVE("", false, "Speed methods up with all that they call and submit."),
  MAIN("CLASS", false, "Take this class for the program's main class, when a harness starts the JVM."),
  MODE("line|method", false, "The size of the code that an experiment speeds up. Default: line."),
  BACKEND("auto|perf|timer", false, "How to sample stacks. Default: auto."),
  SPEEDUPS("PERCENTS", false, "The speedups to try. Default: 0,25,50,75. With 0 alone, no delay is inserted."),
  DURATION("TIME", false, "Stop after this long, as in 500ms, 30s, 5m or 1h. Default: as long as the program."),
  UNTIL_SETTLED("", false, "Stop as soon as the ranking is sure."),
  MAX_SLOWDOWN("PERCENT", false, "The most that experiments may cost the program on average, as in 5%. Default: no bound."),
  SURVEY_ONLY("", false, "Take an ordinary profile, with no experiments and no delays."),
  PAUSED("", false, "Neither sample nor experiment until this is set to false with whatif control."),
  RUNS("N", false, "Profile a batch job end to end, by running it N times."),
  SERIES("NAME", false, "Take all runs with this NAME for repeats of one workload, and pool them unchecked."),
  GROUP("NAME", false, "Profile this JVM together with the others on this host that have the same NAME."),
  SEED("N", false, "Fix the random choices. Default: random."),
  FACT("KEY=VALUE", true, "Record this about the run, for report --where and --group-by."),
  OUTPUT("FILE", false, "The profile to create or add to. Default: whatif.jsonl."),
  VERIFY("", false, "Check predictions against real slowdowns."),
  SUGGEST("", false, "Run no experiments, and note the methods that look like a unit of work.");

  private final String label;
  private final boolean repeatable;
  private final String help;

  Option(String label, boolean repeatable, String help) {
    this.label = label;
    this.repeatable = repeatable;
    this.help = help;
  }

  /** The name in the agent's argument and, after two hyphens, on the command line. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** What stands for the value in help. */
  public String label() {
    return label;
  }

  /** Whether the option needs no value. */
  public boolean isFlag() {
    return label.isEmpty();
  }

  public boolean repeatable() {
    return repeatable;
  }

  public String help() {
    return help;
  }

  /** One use of an option, as typed. A flag's value is {@code true} or {@code false}. */
  public record Setting(Option option, String value) {}
}
