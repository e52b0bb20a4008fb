package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.program.Dispatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A class loader that weaves {@link Fixtures} and the API as the agent would, with a stand-in for the JVM's part. */
final class WovenProgram extends ClassLoader {
  static final String FIXTURES = Fixtures.class.getName();
  private static final Path SOURCE = Path.of("src/test/java", FIXTURES.replace('.', '/') + ".java");

  final List<String> points = new ArrayList<>();
  final List<List<String>> batches = new ArrayList<>();
  final Set<String> refusedByJvm = new HashSet<>();
  final Weaver weaver;
  private final Predicate<String> scope;
  private final Map<Class<?>, byte[]> loaded = new LinkedHashMap<>();

  /** In the options, {@code @} stands for the name of {@link Fixtures}. */
  WovenProgram(String options) {
    this(options, name -> name.startsWith(FIXTURES));
  }

  WovenProgram(String options, Predicate<String> scope) {
    this.scope = scope;
    Instrumentation jvm = (Instrumentation) Proxy.newProxyInstance(getParent(), new Class<?>[] {Instrumentation.class},
        (proxy, method, arguments) -> switch (method.getName()) {
          case "getAllLoadedClasses" -> loaded.keySet().toArray(new Class<?>[0]);
          case "isModifiableClass" -> true;
          case "retransformClasses" -> retransform((Class<?>[]) arguments[0]);
          default -> throw new UnsupportedOperationException(method.getName());
        });
    weaver = new Weaver(jvm, Options.parseAgentArgument(options.replace("@", FIXTURES)), scope, (name, kind) -> {
      points.add(name);
      return name.equals("refused") ? -1 : points.size();
    });
  }

  private Object retransform(Class<?>[] batch) {
    batches.add(Stream.of(batch).map(Class::getName).toList());
    for (Class<?> type : batch) {
      weave(type.getName(), loaded.get(type));
    }
    if (Stream.of(batch).anyMatch(type -> refusedByJvm.contains(type.getName()))) {
      throw new VerifyError("refused");
    }
    return null;
  }

  /** The number of the fixtures' line that ends with this comment. */
  static int line(String comment) {
    try {
      List<String> lines = Files.readAllLines(SOURCE);
      return 1 + lines.indexOf(lines.stream().filter(line -> line.endsWith("// " + comment)).findFirst().orElseThrow());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] classFile(String name) {
    try (InputStream in = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  byte[] weave(String name, byte[] original) {
    byte[] woven = weaver.transform(this, name.replace('.', '/'), null, null, original);
    return woven == null ? original : woven;
  }

  Class<?> define(String name, byte[] original) {
    byte[] woven = weave(name, original);
    Class<?> type = defineClass(name, woven, 0, woven.length);
    loaded.put(type, original);
    return type;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> type = findLoadedClass(name);
    if (type == null && (name.startsWith(FIXTURES) || name.matches("dev\\.whatif\\.[^.]+"))) {
      type = define(name, classFile(name));
    }
    return type == null ? super.loadClass(name, resolve) : type;
  }

  List<String> run(String method) {
    return run(FIXTURES, method, 0);
  }

  /** The id of the class's first probe. Ids last for the JVM, so it depends on the tests before. */
  int firstProbe(String className) {
    try {
      loadClass(className);
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(e);
    }
    return weaver.probes().get(0).id();
  }

  List<String> runArmed(String className, String method) {
    return run(className, method, firstProbe(className));
  }

  List<String> run(String className, String method, int armed) {
    WhatifHooks.hasCodeInScope = new Dispatch(scope, weaver.outlines());
    return Trace.of(armed, () -> loadClass(className).getMethod(method).invoke(null));
  }
}
