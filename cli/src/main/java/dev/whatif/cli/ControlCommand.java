package dev.whatif.cli;

import static dev.whatif.profile.BadInputException.printable;
import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.live.State;
import dev.whatif.live.StatusFile;
import dev.whatif.live.Variable;
import dev.whatif.profile.BadInputException;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.ParseResult;

/** {@code whatif control}. */
final class ControlCommand {
  static final String USAGE = "list | get NAME... | set NAME=VALUE... | stop";

  private ControlCommand() {}

  static int run(ParseResult command) throws IOException, InterruptedException {
    List<String> words = command.matchedPositionalValue(1, List.of("list"));
    List<String> request = requestFor(words);
    RunningJvm jvm = Syntax.process(command);
    try (StatusFile agent = jvm.agent()) {
      State state = agent.status().state();
      if (state.isOver()) {
        throw new BadInputException("The agent is " + state.word() + ". 'whatif status " + jvm.pid() + "' shows what it left.");
      }
      List<String> values = List.of(jvm.ask(agent, request).split("\n", -1));
      Writer out = Terminal.writer(FileDescriptor.out);
      for (int i = 0; request.get(0).equals("get") && i < values.size(); i++) {
        Variable variable = Variable.named(request.get(i + 1));
        String value = printable(values.get(i));
        out.write(words.get(0).equals("get") ? value + "\n"
            : String.format("%s=%s%n    %s. %s%n", variable.key(), value, variable.kind(), variable.help()));
      }
      out.flush();
    }
    return 0;
  }

  private static List<String> requestFor(List<String> words) {
    String verb = words.get(0);
    boolean bare = verb.equals("list") || verb.equals("stop");
    if (bare ? words.size() > 1 : !(verb.equals("get") || verb.equals("set")) || words.size() == 1) {
      throw new BadInputException("Expected " + USAGE + ", but got " + quote(String.join(" ", words)) + ".");
    }
    if (verb.equals("list")) {
      List<String> all = new ArrayList<>(List.of("get"));
      Stream.of(Variable.values()).map(Variable::key).forEach(all::add);
      return all;
    }
    // As in "set paused true".
    return verb.equals("set") && words.size() == 3 && !words.get(1).contains("=")
        ? List.of(verb, words.get(1) + "=" + words.get(2)) : words;
  }
}
