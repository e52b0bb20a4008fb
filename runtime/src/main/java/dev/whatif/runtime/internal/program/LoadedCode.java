package dev.whatif.runtime.internal.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Digests the classes in scope that the program's own class loaders bring, which {@link BuildDigest} cannot see. Thread-safe. */
public final class LoadedCode implements ClassFileTransformer {
  /** Bounds the memory when a program generates classes without end. */
  private static final int MAX_CLASSES = 20_000;
  private static final int MAX_IN_SURVEY = 1_000;

  private final Predicate<String> scope;
  private final ClassLoader classPath = ClassLoader.getSystemClassLoader();
  private final Map<String, Integer> digests = new ConcurrentHashMap<>();

  /** The scope takes binary names, and must load no classes. */
  public LoadedCode(Predicate<String> scope) {
    this.scope = scope;
  }

  /** Watches classes as they load, and reads the files of those that are there already. Call it before adding the weaver. */
  public void install(Instrumentation instrumentation, Function<Class<?>, byte @Nullable []> files) {
    // Loads now what a digest needs, and not while a class of the program is loading.
    digestOf(new byte[0]);
    // The JVM copies each class once for all the transformers that can retransform.
    instrumentation.addTransformer(this, true);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      byte[] file = isWatched(type.getClassLoader()) && scope.test(type.getName()) ? files.apply(type) : null;
      if (file != null) {
        add(type.getName(), file);
      }
    }
  }

  @Override
  @SuppressWarnings("ReturnsNullCollection") // Null leaves the class as it is.
  public byte @Nullable [] transform(@Nullable ClassLoader loader, @Nullable String name, @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain, byte[] bytes) {
    if (name != null && redefined == null && isWatched(loader) && scope.test(name.replace('/', '.'))) {
      add(name.replace('/', '.'), bytes);
    }
    return null;
  }

  private boolean isWatched(@Nullable ClassLoader loader) {
    return loader != null && loader != classPath && loader != LoadedCode.class.getClassLoader();
  }

  private void add(String className, byte[] bytes) {
    // Proxies and the like differ from run to run with the order of reflection, and have no lines to mix up.
    if (new String(bytes, ISO_8859_1).contains("LineNumberTable")
        && (digests.size() < MAX_CLASSES || digests.containsKey(className))) {
      digests.put(className, digestOf(bytes));
    }
  }

  private static int digestOf(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return (int) crc.getValue();
  }

  /** The survey, with the digests of the classes that it names. */
  public Survey addTo(Survey survey) {
    if (digests.isEmpty()) {
      return survey;
    }
    Map<String, String> loaded = new TreeMap<>();
    Stream<Target> callers =
        survey.shares().stream().flatMap(share -> share.callers().stream()).flatMap(caller -> caller.calls().stream());
    Stream.concat(survey.shares().stream().map(Survey.Share::target), callers).map(Target::className).forEach(name -> {
      Integer digest = digests.get(name);
      if (digest != null && loaded.size() < MAX_IN_SURVEY) {
        loaded.put(name, HexFormat.of().toHexDigits(digest));
      }
    });
    return new Survey(survey.run(), survey.nanos(), survey.cpuNanos(), survey.shares(), survey.contexts(), loaded);
  }
}
