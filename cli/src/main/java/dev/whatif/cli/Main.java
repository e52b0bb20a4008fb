package dev.whatif.cli;

import dev.whatif.profile.BadInputException;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Starts a command, and turns whatever goes wrong into one message and an exit status. */
public final class Main {
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int UNDECIDED = 3;

  private Main() {}

  public static void main(String[] args) {
    int status = FAILED;
    try {
      status = execute(Syntax.commandLine(), args);
    } catch (ParameterException e) {
      Terminal.say(String.valueOf(e.getMessage()));
      UnmatchedArgumentException.printSuggestions(e, System.err);
      Terminal.say("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
      status = BAD_INPUT;
    } catch (BadInputException e) {
      Terminal.say(e.getMessage());
      status = BAD_INPUT;
    } catch (IOException e) {
      Terminal.say(String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      Terminal.say("Out of memory. Allow more with WHATIF_OPTS=-Xmx2g.");
    } catch (InterruptedException | RuntimeException e) {
      Terminal.say("Internal error: " + e + (e.getStackTrace().length == 0 ? "" : " at " + e.getStackTrace()[0]));
    }
    System.exit(status);
  }

  private static int execute(CommandLine syntax, String[] args) throws IOException, InterruptedException {
    ParseResult parsed = syntax.parseArgs(args);
    if (CommandLine.printHelpIfRequested(parsed)) {
      return 0;
    }
    if (!parsed.hasSubcommand()) {
      syntax.usage(System.err);
      return BAD_INPUT;
    }
    ParseResult command = parsed.subcommand();
    return switch (command.commandSpec().name()) {
      case "run" -> RunCommand.run(command);
      case "verify" -> RunCommand.verify(command);
      case "suggest" -> SuggestCommand.run(command);
      case "attach" -> AttachCommand.run(command);
      case "control" -> ControlCommand.run(command);
      case "status" -> StatusCommand.run(command);
      case "report" -> ReportCommand.report(command);
      case "diff" -> ReportCommand.diff(command);
      default -> Demo.run();
    };
  }
}
