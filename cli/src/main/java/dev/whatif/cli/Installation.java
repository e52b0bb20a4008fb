package dev.whatif.cli;

import java.net.URI;
import java.nio.file.Path;

/** The files that the build leaves around whatif.jar. */
final class Installation {
  private Installation() {}

  static Path agentJar() {
    return besideJar("whatif-agent.jar");
  }

  static Path examples() {
    return besideJar("../../examples");
  }

  private static Path besideJar(String name) {
    String jar = Installation.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(URI.create(jar)).resolveSibling(name).normalize();
  }
}
