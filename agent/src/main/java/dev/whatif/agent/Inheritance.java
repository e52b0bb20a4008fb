package dev.whatif.agent;

import java.io.File;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Under a script or a build tool every JVM inherits the agent, with an argument that names where its options are. */
final class Inheritance {
  private Inheritance() {}

  static boolean isIn(@Nullable String argument) {
    return argument != null && argument.startsWith("@");
  }

  /** Null for a JVM that is to be left alone. It keeps nothing of whatif's, since the loader is only for this question. */
  static @Nullable String options(@Nullable String argument) {
    try {
      ProtectionDomain domain = Agent.class.getProtectionDomain();
      return (String) new PrivateLoader(new File(domain.getCodeSource().getLocation().toURI()), domain)
          .loadClass("dev.whatif.runtime.internal.program.InheritedLaunch").getMethod("options", String.class)
          .invoke(null, argument);
    } catch (Throwable failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      System.err.println("whatif: cannot read the options, so this JVM runs unprofiled: " + cause);
      return null;
    }
  }
}
