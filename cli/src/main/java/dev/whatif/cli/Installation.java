package dev.whatif.cli;

import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files around whatif.jar, which lies in the archive's {@code lib} or a checkout's {@code cli/target}. */
final class Installation {
  private static final String AGENT_CLASS = "dev/whatif/agent/Agent.class";

  private Installation() {}

  /** A build tool puts the agent on the class path, under a name of its own. */
  static Path agentJar() {
    URL agent = ClassLoader.getSystemResource(AGENT_CLASS);
    return agent == null || !agent.getProtocol().equals("jar") ? besideJar("whatif-agent.jar")
        : Path.of(URI.create(agent.getFile().replace("!/" + AGENT_CLASS, "")));
  }

  /** Laid out as in the checkout, so that the commands in the examples' comments work in both. */
  static Path examples() {
    return Files.isDirectory(besideJar("../examples")) ? besideJar("../examples") : besideJar("../../examples");
  }

  private static Path besideJar(String name) {
    String jar = Installation.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(URI.create(jar)).resolveSibling(name).normalize();
  }
}
