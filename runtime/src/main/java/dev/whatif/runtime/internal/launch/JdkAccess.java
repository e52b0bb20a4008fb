package dev.whatif.runtime.internal.launch;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives the agent's private class loader, and no other, what it needs from the JDK, so that users pass no flags. */
public final class JdkAccess {
  private static final String MANAGEMENT = "jdk.management";
  private static final String MODULES = "jdk.internal.module.Modules";
  private static final String NATIVE_PACKAGE = "one.profiler";
  private static final int FIRST_JDK_TO_WARN_OF_JNI = 24;

  private JdkAccess() {}

  /** Called by the premain, once, before any class that mentions the hooks is loaded. */
  public static void grant(Instrumentation instrumentation) throws IOException, ReflectiveOperationException {
    Set<Module> own = Set.of(JdkAccess.class.getModule());
    instrumentation.redefineModule(Object.class.getModule(), Set.of(),
        Map.of("jdk.internal.misc", own, "jdk.internal.module", own, "jdk.internal.platform", own),
        Map.of("java.lang", own, "java.net", own, "sun.nio.ch", own), Set.of(), Map.of());
    loadManagementModule();
    instrumentation.redefineModule(ManagementFactory.class.getModule(), Set.of(), Map.of("sun.management", own),
        Map.of("java.lang.management", own), Set.of(), Map.of());
    instrumentation.redefineModule(HotSpotDiagnosticMXBean.class.getModule(), Set.of(), Map.of(),
        Map.of("com.sun.management.internal", own), Set.of(), Map.of());
    enableNativeAccess();
    defineHooks();
  }

  /** A program on the module path starts with only the modules that it requires. */
  private static void loadManagementModule() throws ReflectiveOperationException {
    if (ModuleLayer.boot().findModule(MANAGEMENT).isPresent()) {
      return;
    }
    try {
      Class.forName(MODULES).getMethod("loadModule", String.class).invoke(null, MANAGEMENT);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(
          "this Java runtime lacks the module " + MANAGEMENT + "; add it to jlink's --add-modules", e);
    }
  }

  /** The JDK enables native access for all unnamed modules or none, so async-profiler's classes get a named one. */
  private static void enableNativeAccess() throws ReflectiveOperationException {
    if (Runtime.version().feature() < FIRST_JDK_TO_WARN_OF_JNI) {
      return;
    }
    Class<?> modules = Class.forName(MODULES);
    ModuleDescriptor descriptor = ModuleDescriptor.newModule("whatif.perf").packages(Set.of(NATIVE_PACKAGE)).build();
    Object module = modules.getMethod("defineModule", ClassLoader.class, ModuleDescriptor.class, URI.class)
        .invoke(null, JdkAccess.class.getClassLoader(), descriptor, null);
    modules.getMethod("addExports", Module.class, String.class, Module.class)
        .invoke(null, module, NATIVE_PACKAGE, JdkAccess.class.getModule());
    Method enable = Module.class.getDeclaredMethod("implAddEnableNativeAccess");
    enable.setAccessible(true);
    enable.invoke(module);
  }

  /** Appending to the boot class path would do too, but it makes the JVM print a warning and drop shared classes. */
  private static void defineHooks() throws IOException, IllegalAccessException {
    define("java/lang/WhatifListener.class");
    define("java/lang/WhatifHooks.class", LargeFrame::addTo);
    define("java/lang/WhatifContextListener.class");
    define("java/lang/WhatifContext.class");
    define("java/lang/WhatifCalls.class");
  }

  /** Defines a class of hooks that only some options need, unless an earlier session has. */
  public static void defineOnce(String className) {
    try {
      if (Class.forName(Object.class.getModule(), className) == null) {
        define(className.replace('.', '/').concat(".class"));
      }
    } catch (IOException | IllegalAccessException e) {
      throw new IllegalStateException("cannot define " + className + ": " + e, e);
    }
  }

  private static void define(String file) throws IOException, IllegalAccessException {
    define(file, UnaryOperator.identity());
  }

  private static void define(String file, UnaryOperator<byte[]> edit) throws IOException, IllegalAccessException {
    try (InputStream in = JdkAccess.class.getClassLoader().getResourceAsStream(file)) {
      MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
          .defineClass(edit.apply(Objects.requireNonNull(in, file).readAllBytes()));
    }
  }
}
