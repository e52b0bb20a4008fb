package dev.whatif.cli;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.whatif.profile.BadInputException;
import java.io.IOException;
import java.nio.file.Path;

/** The only class that needs the module {@code jdk.attach}, which a JRE lacks. */
final class AgentLoader {
  private static final int OLDEST_JDK = 17;

  private AgentLoader() {}

  static void load(long pid, Path jar, String argument) throws IOException {
    try {
      VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
      try {
        String version = jvm.getSystemProperties().getProperty("java.specification.version", "");
        if (version.matches("[0-9.]+") && Double.parseDouble(version) < OLDEST_JDK) {
          throw new BadInputException("That JVM is Java " + version + ", and whatif needs " + OLDEST_JDK + " or later.");
        }
        jvm.loadAgent(jar.toString(), argument);
      } finally {
        jvm.detach();
      }
    } catch (AttachNotSupportedException | AgentLoadException | AgentInitializationException e) {
      throw new IOException("Cannot attach to process " + pid + ": " + String.valueOf(e.getMessage()).strip(), e);
    }
  }
}
