package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs the commands that take a process id against {@link shop.Kiosk}. */
abstract class WithCommands extends OnEachJdk {
  Jvm kiosk(String... flags) throws Exception {
    List<String> words = new ArrayList<>(List.of(flags));
    words.addAll(List.of("-cp", Jvm.CLASS_PATH, "shop.Kiosk"));
    Jvm kiosk = java(words.toArray(new String[0]));
    return kiosk.await("the kiosk to open", () -> kiosk.out().contains("open"));
  }

  /** Starts {@code whatif VERB PID} with options that hold no spaces. */
  Jvm whatif(String verb, Jvm target, String options) throws IOException {
    List<String> command = javaCommand("-XX:TieredStopAtLevel=1", "-jar", Jvm.AGENT_JAR.resolveSibling("whatif.jar").toString());
    if (!verb.equals("attach")) {
      // As in a JRE, which has no jdk.attach.
      command.add(1, "--limit-modules=java.se,jdk.unsupported");
    }
    command.addAll(List.of((verb + " " + target.process.pid() + " " + options).split(" +")));
    return start(new ProcessBuilder(command));
  }

  /** The output of a command that must succeed. */
  String output(String verb, Jvm target, String options) throws Exception {
    Jvm command = whatif(verb, target, options);
    assertThat(command.finish()).as(command::toString).isZero();
    return command.out();
  }

  /** The one line of a command that must be refused. */
  String refusal(String verb, Jvm target, String options) throws Exception {
    Jvm command = whatif(verb, target, options);
    assertThat(command.finish()).as(command::toString).isEqualTo(2);
    assertThat(command.err()).hasLineCount(1);
    return command.err();
  }

  String tool(String... words) throws Exception {
    Jvm tool = start(new ProcessBuilder(words));
    assertThat(tool.finish()).as(tool::toString).isZero();
    return tool.out();
  }

  void signal(Jvm target, String name) throws Exception {
    tool("sh", "-c", "kill -" + name + " " + target.process.pid());
  }
}
