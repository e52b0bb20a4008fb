package dev.whatif.profile;

import dev.whatif.profile.Option.Setting;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The checked options of one run. Immutable. Every way to get them throws {@link BadInputException} if one is wrong. */
public final class Options {
  private final List<Setting> settings;
  private final List<Spec> progress = new ArrayList<>();
  private final List<LatencySpec> latency = new ArrayList<>();
  private final List<MeterSpec> meters = new ArrayList<>();
  private final List<String> scope = new ArrayList<>();
  private final List<String> exclude = new ArrayList<>();
  private final List<Spec> targets = new ArrayList<>();
  private final Map<String, String> facts = new TreeMap<>();
  private boolean inclusive;
  private String group = "";
  private String series = "";
  private String meet = "";
  private @Nullable String main;
  private Mode mode = Mode.LINE;
  private Backend backend = Backend.AUTO;
  private List<Double> speedups = List.of(0.25, 0.5, 0.75);
  private @Nullable Duration duration;
  private Path output = Path.of("whatif.jsonl");
  private long seed = new SplittableRandom().nextLong(1L << 53);
  private int runs;
  private boolean untilSettled;
  private boolean surveyOnly;
  private boolean paused;
  private OptionalDouble maxSlowdown = OptionalDouble.empty();
  private boolean verify;
  private boolean suggest;

  private Options(List<Setting> settings) {
    this.settings = List.copyOf(settings);
  }

  /** Reads settings, such as those of a command line. */
  public static Options of(List<Setting> settings) {
    Options options = new Options(settings);
    Set<Option> given = EnumSet.noneOf(Option.class);
    Set<String> seen = new HashSet<>();
    for (Setting setting : settings) {
      Option option = setting.option();
      if (!given.add(option) && !option.repeatable()) {
        throw new BadInputException("--" + option.key() + " may be given only once.");
      }
      try {
        // The same point given twice would count each visit twice.
        if (seen.add(option.key().concat(setting.value()))) {
          options.set(option, setting.value());
        }
      } catch (BadInputException e) {
        throw new BadInputException("--" + option.key() + ": " + e.getMessage());
      }
    }
    options.checkTogether();
    return options;
  }

  /** Reads what follows {@code -javaagent:whatif-agent.jar=}, as in {@code progress=a.B#c,speedups=0,25,50,scope=a}. */
  public static Options parseAgentArgument(@Nullable String argument) {
    return of(AgentArgument.parse(argument == null ? "" : argument));
  }

  /** The settings that were given. */
  public List<Setting> settings() {
    return settings;
  }

  /** The settings that were given, in ASCII, for {@link #parseAgentArgument}. */
  public String toAgentArgument() {
    return AgentArgument.format(settings);
  }

  /** These options and this seed, but with each option of the changes replaced. An empty value stands for the default. */
  public Options with(List<Setting> changes) {
    List<Setting> next = new ArrayList<>(settings);
    next.removeIf(setting -> setting.option() == Option.SEED);
    next.add(new Setting(Option.SEED, Long.toString(seed)));
    changes.forEach(change -> next.removeIf(setting -> setting.option() == change.option()));
    changes.stream().filter(change -> !change.value().isEmpty()).forEach(next::add);
    return of(next);
  }

  /** The option's values as they were typed. */
  public List<String> valuesOf(Option option) {
    return settings.stream().filter(setting -> setting.option() == option).map(Setting::value).toList();
  }

  private void set(Option option, String value) {
    if (value.startsWith(MeterSpec.PREFIX) && (option == Option.PROGRESS || option == Option.LATENCY)) {
      meters.add(MeterSpec.parse(value, option == Option.LATENCY ? PointKind.LATENCY : PointKind.THROUGHPUT));
      return;
    }
    switch (option) {
      case PROGRESS -> progress.add(Spec.parse(value));
      case LATENCY -> latency.add(LatencySpec.parse(value));
      case SCOPE -> scope.addAll(OptionValues.prefixes(value));
      case EXCLUDE -> exclude.addAll(OptionValues.prefixes(value));
      case TARGET -> targets.add(Spec.parseTarget(value));
      case INCLUSIVE -> inclusive = OptionValues.flag(value);
      case FACT -> Facts.add(value, facts);
      case MAIN -> main = OptionValues.className(value);
      case MODE -> mode = OptionValues.choice(value, Mode.values());
      case BACKEND -> backend = OptionValues.choice(value, Backend.values());
      case SPEEDUPS -> speedups = OptionValues.speedups(value);
      case DURATION -> duration = OptionValues.duration(value);
      case UNTIL_SETTLED -> untilSettled = OptionValues.flag(value);
      case MAX_SLOWDOWN -> maxSlowdown = OptionalDouble.of(OptionValues.slowdown(value));
      case SURVEY_ONLY -> surveyOnly = OptionValues.flag(value);
      case PAUSED -> paused = OptionValues.flag(value);
      case RUNS -> runs = OptionValues.runs(value);
      case SERIES -> series = OptionValues.groupName(value);
      case GROUP -> {
        meet = value.startsWith(LaunchFolder.PREFIX) ? value.substring(1) : "";
        group = meet.isEmpty() ? OptionValues.groupName(value) : "";
      }
      case SEED -> seed = OptionValues.seed(value);
      case OUTPUT -> output = OptionValues.file(value);
      case VERIFY -> verify = OptionValues.flag(value);
      case SUGGEST -> suggest = OptionValues.flag(value);
    }
  }

  private void checkTogether() {
    for (int i = 0; inclusive && i < targets.size(); i++) {
      targets.set(i, targets.get(i).asInclusive());
    }
    if (progress.size() + latency.size() + meters.size() > Limits.MAX_POINTS) {
      throw new BadInputException("There can be at most " + Limits.MAX_POINTS + " progress and latency points.");
    }
    if (mayHaveCompany() && (runs > 0 || suggest)) {
      throw new BadInputException("--group cannot be used with " + (suggest ? "suggest" : "--runs") + ", which watches one JVM.");
    }
    if (runs > 0 && duration != null) {
      throw new BadInputException("--runs times whole runs, so --duration cannot cut them short. Give one of the two.");
    }
    if (surveyOnly && (verify || untilSettled)) {
      throw new BadInputException((verify ? "verify" : "--until-settled") + " needs experiments, and --survey-only runs none.");
    }
    if (paused && (runs > 0 || suggest || !group.isEmpty())) {
      throw new BadInputException("--paused cannot be used with " + (suggest ? "suggest." : runs > 0 ? "--runs." : "--group."));
    }
    if (speedups.isEmpty() && (verify || untilSettled)) {
      throw new BadInputException((verify ? "verify" : "--until-settled") + " needs a speedup above 0 in --speedups.");
    }
  }

  public List<Spec> progress() {
    return List.copyOf(progress);
  }

  public List<LatencySpec> latency() {
    return List.copyOf(latency);
  }

  /** The points that are Micrometer's meters, and so in neither list above. */
  public List<MeterSpec> meters() {
    return List.copyOf(meters);
  }

  /** Whether the options name any progress point. */
  public boolean namesPoints() {
    return !progress.isEmpty() || !latency.isEmpty() || !meters.isEmpty();
  }

  public Optional<String> main() {
    return Optional.ofNullable(main);
  }

  /** Packages or classes, with dots and no wildcard. Empty for the program's own code. */
  public List<String> scope() {
    return List.copyOf(scope);
  }

  public List<String> exclude() {
    return List.copyOf(exclude);
  }

  public List<Spec> targets() {
    return List.copyOf(targets);
  }

  /** Whether the methods that surveys find are tried with all that they call. Named targets say so themselves. */
  public boolean inclusive() {
    return inclusive;
  }

  /** In the order of their keys. */
  public Map<String, String> facts() {
    return Collections.unmodifiableMap(facts);
  }

  /** The group to join; empty if none is named. */
  public String group() {
    return group;
  }

  /** From {@code group=@FOLDER}: a private folder where JVMs form a group if they run at the same time. Else empty. */
  public String meet() {
    return meet;
  }

  public boolean mayHaveCompany() {
    return !surveyOnly && (!group.isEmpty() || !meet.isEmpty());
  }

  public Mode mode() {
    return mode;
  }

  public Backend backend() {
    return backend;
  }

  /** The speedups other than 0, as fractions, in rising order. Empty if no delay may be inserted. */
  public List<Double> speedups() {
    return speedups;
  }

  public Optional<Duration> duration() {
    return Optional.ofNullable(duration);
  }

  public Path output() {
    return output;
  }

  /** Random unless it was given. */
  public long seed() {
    return seed;
  }

  /** Empty unless it was given. */
  public String series() {
    return series;
  }

  /** These options, with a new series unless they name one. */
  public Options inSeries() {
    String name = Long.toString(new SplittableRandom().nextLong(Long.MAX_VALUE), Character.MAX_RADIX);
    List<Setting> next = new ArrayList<>(settings);
    next.add(new Setting(Option.SERIES, name));
    return series.isEmpty() ? of(next) : this;
  }

  /** 0 unless this is a batch job. To the agent, more means that its JVM is one run of the job. */
  public int runs() {
    return runs;
  }

  public boolean surveyOnly() {
    return surveyOnly;
  }

  public boolean paused() {
    return paused;
  }

  public boolean untilSettled() {
    return untilSettled;
  }

  /** As a fraction. */
  public OptionalDouble maxSlowdown() {
    return maxSlowdown;
  }

  public boolean suggest() {
    return suggest;
  }

  public boolean verify() {
    return verify;
  }
}
