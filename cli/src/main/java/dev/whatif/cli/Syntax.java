package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** The command line's grammar. It is built without annotations, which would slow every start. */
final class Syntax {
  private Syntax() {}

  static CommandLine commandLine() {
    CommandSpec report = writer("report", "Print what is worth optimising, from one or more profiles.",
        "text, json, html, markdown, csv or coz")
        .addOption(source())
        .addOption(OptionSpec.builder("--where").paramLabel("KEY=VALUE").type(List.class).auxiliaryTypes(String.class)
            .description("Report only the runs with this fact, as given to --fact. Repeatable.").build())
        .addOption(OptionSpec.builder("--group-by").paramLabel("KEY").type(List.class).auxiliaryTypes(String.class)
            .description("Report the runs apart for each value of this fact. Repeatable.").build())
        .addOption(OptionSpec.builder("--pool").type(boolean.class)
            .description("Pool all runs of the newest build, also those that differ from the newest run.").build())
        .addPositional(PositionalParamSpec.builder().paramLabel("FILE").arity("1..*").required(true).type(List.class)
            .auxiliaryTypes(Path.class).description("A profile by whatif, Coz, JCoz or rocprofiler-systems.").build());
    CommandSpec diff = writer("diff", "Check whether a change gained what was predicted, and where the bottleneck moved.",
        "text, json or markdown")
        .addPositional(profile(0, "BEFORE", "The profile from before the change."))
        .addPositional(profile(1, "AFTER", "The profile from after it."));
    CommandSpec whatif = command("whatif", "A causal profiler: finds the code whose speedup would speed up the program.")
        .version("whatif " + Main.class.getPackage().getImplementationVersion())
        .addOption(OptionSpec.builder("-V", "--version").versionHelp(true).description("Print the version.").build())
        .addSubcommand("run", launcher("run", "Run a Java program, experiment on it, and report."))
        .addSubcommand("attach", attach())
        .addSubcommand("status", onProcess("status", "Show a running agent's state, threads and ranking.").addOption(source()))
        .addSubcommand("control", control())
        .addSubcommand("report", report)
        .addSubcommand("suggest",
            launcher("suggest", "Watch a Java program at work, and suggest progress points.", SuggestCommand.OPTIONS::contains))
        .addSubcommand("diff", diff)
        .addSubcommand("verify", launcher("verify", "Check that predictions for a program match real slowdowns."))
        .addSubcommand("demo", command("demo", "Profile an example, fix it, and compare the gain with the prediction."));
    // An @file belongs to the java launcher.
    return new CommandLine(whatif).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }

  private static CommandSpec command(String name, String description) {
    CommandSpec command = CommandSpec.create().name(name);
    command.usageMessage().description(description).sortOptions(false).width(110).longOptionsMaxWidth(28);
    return command.addOption(OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
  }

  private static CommandSpec writer(String name, String description, String formats) {
    return command(name, description)
        .addOption(OptionSpec.builder("--format").paramLabel("FORMAT").type(ReportCommand.Format.class)
            .description(formats + ". Default: by the output file's extension, or else text.").build())
        .addOption(OptionSpec.builder("-o", "--output").paramLabel("FILE").type(Path.class)
            .description("Where to write. Default: standard output.").build());
  }

  private static PositionalParamSpec profile(int index, String label, String description) {
    return PositionalParamSpec.builder().index(String.valueOf(index)).paramLabel(label).arity("1").required(true).type(Path.class)
        .description(description).build();
  }

  private static CommandSpec launcher(String name, String description) {
    return launcher(name, description, Syntax::isOffered).addOption(source());
  }

  /** The others stand for commands. */
  static boolean isOffered(Option option) {
    return option != Option.VERIFY && option != Option.SUGGEST;
  }

  private static CommandSpec onProcess(String name, String description) {
    return command(name, description).addPositional(PositionalParamSpec.builder().index("0").paramLabel("PID").arity("1")
        .required(true).type(String.class).description("The JVM's process id, as jps lists it.").build());
  }

  static RunningJvm process(ParseResult command) {
    return new RunningJvm(command.matchedPositionalValue(0, ""));
  }

  private static CommandSpec attach() {
    CommandSpec command = onProcess("attach", "Experiment on a JVM that is already running, report, and take the probes out.");
    command.usageMessage().customSynopsis("whatif attach PID [OPTION]...")
        .footer("%nHere --max-slowdown is " + AttachCommand.BUDGET.replace("%", "%%") + " by default. Ctrl-C detaches.");
    return withOptions(command, AttachCommand::takes).addOption(source());
  }

  private static CommandSpec control() {
    CommandSpec command = onProcess("control", "Read a running agent's counters, or change its settings.");
    command.usageMessage().customSynopsis("whatif control PID " + ControlCommand.USAGE)
        .footer("%n'list' describes every NAME. An empty VALUE stands for the default.");
    return command.addPositional(PositionalParamSpec.builder().index("1..*").arity("0..*").type(List.class)
        .auxiliaryTypes(String.class).hidden(true).build());
  }

  private static CommandSpec launcher(String name, String description, Predicate<Option> offered) {
    CommandSpec command = command(name, description);
    command.parser().stopAtPositional(true);
    command.usageMessage().customSynopsis("whatif " + name + " [OPTION]... -- COMMAND...")
        .footer("%nThe COMMAND is java, or a script or build tool that starts it. Options can also live in whatif.properties.",
            "A SPEC is com.acme.Cart#total, com.acme.Cart:42 or Cart.java:42.");
    return withOptions(command, offered).addPositional(
        PositionalParamSpec.builder().arity("0..*").type(List.class).auxiliaryTypes(String.class).hidden(true).build());
  }

  private static CommandSpec withOptions(CommandSpec command, Predicate<Option> offered) {
    for (Option option : Option.values()) {
      if (offered.test(option)) {
        String flag = "--" + option.key();
        OptionSpec.Builder builder = OptionSpec.builder(option == Option.OUTPUT ? new String[] {"-o", flag} : new String[] {flag})
            .description(option.help().replace("%", "%%") + (option.repeatable() ? " Repeatable." : "")
                + (option == Option.OUTPUT ? " A name such as report.html gets a report instead." : ""));
        if (!option.isFlag()) {
          builder.paramLabel(option.label()).type(List.class).auxiliaryTypes(String.class);
        }
        command.addOption(builder.build());
      }
    }
    return command;
  }

  private static OptionSpec source() {
    return OptionSpec.builder("--source").paramLabel("PATH").type(List.class).auxiliaryTypes(Path.class)
        .description("A folder or a jar to look for sources in. Default: the working folder. Repeatable.").build();
  }

  /** The options that the agent shares, still as typed. */
  static List<Setting> settings(ParseResult command) {
    List<Setting> settings = new ArrayList<>();
    for (Option option : Option.values()) {
      String flag = "--" + option.key();
      if (option.isFlag() && command.matchedOptionValue(flag, false)) {
        settings.add(new Setting(option, "true"));
      } else if (!option.isFlag()) {
        command.matchedOptionValue(flag, List.<String>of()).forEach(value -> settings.add(new Setting(option, value)));
      }
    }
    return settings;
  }

  static List<Path> sourceFolders(ParseResult command) {
    List<Path> folders = command.matchedOptionValue("--source", List.of(Path.of(".")));
    for (Path folder : folders) {
      if (!Files.isDirectory(folder) && !(Files.isRegularFile(folder) && folder.toString().matches(".*\\.(jar|zip)"))) {
        throw new BadInputException("--source: " + quote(folder) + " is not a folder or a jar.");
      }
    }
    return folders;
  }
}
