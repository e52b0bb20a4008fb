package dev.whatif.spark.internal.driver;

import dev.whatif.runtime.internal.program.BuildDigest;
import dev.whatif.runtime.internal.program.Names;
import java.io.File;
import java.net.URI;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The program that uses Spark.
 *
 * @param ownCode the default scope; null if no class of the user's started Spark, as in a shell
 * @param loader finds its class files
 */
public record Application(String name, String build, @Nullable String ownCode, ClassLoader loader) {
  private static final List<String> FRAMEWORKS = List.of("org.apache.spark.", "scala.", "py4j.", "dev.whatif.spark.", "$line");

  /** The outermost class on this stack that is not Spark's or the JDK's, with these comma-separated jars. */
  public static Application ofCaller(String jars) {
    Class<?> main = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).walk(frames -> frames
        .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
        .filter(type -> !Names.isInJdk(type.getName()) && FRAMEWORKS.stream().noneMatch(type.getName()::startsWith))
        .reduce((inner, outer) -> outer).orElse(null));
    List<String> locations = new ArrayList<>(List.of(jars.split(",", -1)));
    CodeSource source = main == null ? null : main.getProtectionDomain().getCodeSource();
    if (source != null && source.getLocation() != null) {
      locations.add(source.getLocation().toString());
    }
    Set<File> code = new LinkedHashSet<>(locations.stream().flatMap(Application::localFile).toList());
    // A new release of this plug-in is no new build of the program.
    code.removeIf(file -> file.getName().startsWith("whatif-spark"));
    ClassLoader loader =
        Objects.requireNonNullElse(Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
    if (main == null) {
      return new Application("Spark application", BuildDigest.of(code), null, loader);
    }
    String name = main.getName().split("\\$", -1)[0];
    String packageName = Names.packageOf(name);
    return new Application(name, BuildDigest.of(code), packageName.isEmpty() ? name : Names.rootOf(packageName), loader);
  }

  private static Stream<File> localFile(String location) {
    try {
      return location.isEmpty() ? Stream.of()
          : Stream.of(location.startsWith("file:") ? new File(URI.create(location)) : new File(location).getAbsoluteFile());
    } catch (IllegalArgumentException notAFile) {
      return Stream.of();
    }
  }
}
