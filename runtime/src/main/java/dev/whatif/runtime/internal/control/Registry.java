package dev.whatif.runtime.internal.control;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.live.Variable;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The one way in to a running agent: for the MXBean, the commands, and code in the JVM itself. Thread-safe. */
public final class Registry {
  private final Supervisor supervisor;

  public Registry(Supervisor supervisor) {
    this.supervisor = supervisor;
  }

  /** Carries out a request such as {@code get visits}, and returns the reply. A refusal is a {@link BadInputException}. */
  public String execute(List<String> words) {
    List<String> arguments = words.subList(Math.min(1, words.size()), words.size());
    String verb = words.isEmpty() ? "" : words.get(0);
    switch (verb) {
      case "get" -> {
        return arguments.stream().map(name -> get(Variable.named(name))).collect(Collectors.joining("\n"));
      }
      case "set" -> set(arguments);
      case "start" -> supervisor.start(Options.parseAgentArgument(String.join(",", arguments)));
      case "stop" -> supervisor.finish();
      default -> throw new BadInputException("The agent knows no request " + quote(verb) + ".");
    }
    return "";
  }

  /** The value, written as {@link #set} takes it; empty for a setting with no value. */
  String get(Variable variable) {
    return switch (variable) {
      case SCOPE, EXCLUDE, TARGET -> String.join(";", options().valuesOf(Objects.requireNonNull(variable.option())));
      case SPEEDUPS -> Stream.concat(Stream.of(0.0), options().speedups().stream()).map(Registry::percent)
          .collect(Collectors.joining(","));
      case MAX_SLOWDOWN -> options().maxSlowdown().isPresent() ? percent(options().maxSlowdown().getAsDouble()) : "";
      case PAUSED -> Boolean.toString(options().paused());
      case STATE -> supervisor.state().word();
      case FAILURE -> supervisor.failure();
      case EXPERIMENTS, VISITS, DELAY_INSERTED, SAMPLES_DROPPED -> Long.toString(supervisor.follower.counter(variable));
    };
  }

  /** Takes all of the assignments {@code NAME=VALUE} or none. An empty value is as if the agent had not been given it. */
  void set(List<String> assignments) {
    List<Setting> changes = new ArrayList<>();
    for (String assignment : assignments) {
      String[] parts = assignment.split("=", 2);
      Variable variable = Variable.named(parts[0]);
      Option option = variable.option();
      if (option == null) {
        throw new BadInputException(variable.key() + " can only be read.");
      }
      if (parts.length < 2) {
        throw new BadInputException(
            option.key() + " needs a value, as in " + option.key() + "=" + (option.isFlag() ? "true" : option.label()) + ".");
      }
      for (String value : option.repeatable() ? parts[1].split(";", -1) : new String[] {parts[1]}) {
        changes.add(new Setting(option, value.strip()));
      }
    }
    synchronized (supervisor) {
      supervisor.change(options().with(changes));
    }
  }

  private Options options() {
    return supervisor.options();
  }

  private static String percent(double fraction) {
    return BigDecimal.valueOf(Math.round(fraction * 1e11), 9).stripTrailingZeros().toPlainString();
  }
}
