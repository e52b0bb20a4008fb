package dev.whatif.runtime.internal.program;

/** What a JVM is for, as its main class tells. */
enum Role {
  /** The main class is the program's own. */
  PROGRAM,
  /** The main class only runs the program's tests. */
  TEST_RUNNER,
  /** Builds or starts the program, and runs none of it. */
  TOOL;

  private static final String GRADLE_WORKER = "worker.org.gradle.";
  private static final String[] TEST_RUNNERS = {"org.apache.maven.surefire.booter.", "org.junit.platform.console.",
      "org.junit.runner.", "org.testng.TestNG", "org.apache.tools.ant.taskdefs.optional.junit", "com.intellij.rt.junit.",
      "org.eclipse.jdt.internal.junit.runner.", "org.scalatest.tools.", "sbt.ForkMain"};
  private static final String[] TOOLS = {"org.codehaus.plexus.classworlds.launcher.", "org.apache.maven.wrapper.",
      "org.mvndaemon.", "org.gradle.launcher.", "org.gradle.wrapper.", "org.gradle.internal.", GRADLE_WORKER,
      "org.apache.tools.ant.launch.", "xsbt.boot.", "org.jetbrains.kotlin.daemon.", "org.jetbrains.kotlin.cli.",
      "org.jetbrains.kotlin.preloading.", "com.sun.tools.javac.", "org.apache.spark.launcher.", "dev.whatif.cli.Main"};

  /** {@code java -version} has no command. Gradle runs {@code JavaProbe} to learn about a JDK. */
  static Role of(String mainClass, String command) {
    // Gradle's compilers run in workers too, and only the name in the argument tells them apart.
    boolean gradleTests = mainClass.startsWith(GRADLE_WORKER) && command.contains("Gradle Test Executor");
    if (gradleTests || startsWithAny(mainClass, TEST_RUNNERS)) {
      return TEST_RUNNER;
    }
    return command.isEmpty() || mainClass.equals("JavaProbe") || startsWithAny(mainClass, TOOLS) ? TOOL : PROGRAM;
  }

  private static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
