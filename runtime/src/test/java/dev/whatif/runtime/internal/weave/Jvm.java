package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.runtime.internal.boot.WhatifCalls;
import dev.whatif.runtime.internal.boot.WhatifContext;
import dev.whatif.runtime.internal.boot.WhatifContextListener;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.boot.WhatifListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a main class of the tests in a JVM of its own. */
final class Jvm {
  static final String CLASS_PATH = System.getProperty("java.class.path");

  private Jvm() {}

  static String run(Path folder, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(List.of(arguments));
    Path output = folder.resolve("output");
    Process process = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("ended").isTrue();
      assertThat(process.exitValue()).as(Files.readString(output)).isZero();
      return Files.readString(output);
    } finally {
      process.destroyForcibly();
    }
  }

  static void write(Path root, String className, byte[] bytes) throws IOException {
    Path file = root.resolve(className.replace('.', '/') + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, bytes);
  }

  static void writeHooks(Path root) throws IOException {
    for (Class<?> type : List.of(WhatifHooks.class, WhatifListener.class, WhatifContext.class, WhatifContextListener.class,
        WhatifCalls.class)) {
      write(root, type.getName(), WovenProgram.classFile(type.getName()));
    }
  }
}
