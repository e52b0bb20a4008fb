package dev.whatif.embedded;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The agent's jar, which this jar carries, and the agent once it runs. */
public final class EmbeddedAgent {
  private static final String NAME = "whatif-agent.jar";

  private static @Nullable Path jar;

  private EmbeddedAgent() {}

  /** A copy that is private to the user, and lasts as long as this JVM. */
  public static synchronized Path jar() throws IOException {
    if (jar == null) {
      Path folder = Files.createTempDirectory("whatif");
      Path copy = folder.resolve(NAME);
      folder.toFile().deleteOnExit();
      copy.toFile().deleteOnExit();
      try (InputStream in = Objects.requireNonNull(EmbeddedAgent.class.getResourceAsStream(NAME), NAME)) {
        Files.copy(in, copy);
      }
      jar = copy;
    }
    return jar;
  }

  /** Whether the agent in this JVM has finished its run, or given it up. */
  public static boolean isOver() {
    return Set.of("finished", "disabled").contains(control("get", "state"));
  }

  /** Gives the words of {@code whatif control} to the agent in this JVM. A refusal is an {@link IllegalStateException}. */
  public static String control(String... words) {
    try {
      return (String) Class.forName("dev.whatif.agent.Agent", true, ClassLoader.getSystemClassLoader())
          .getMethod("control", String[].class).invoke(null, (Object) words);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException("whatif: " + e.getTargetException().getMessage(), e.getTargetException());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("whatif's agent is not in this JVM.", e);
    }
  }
}
