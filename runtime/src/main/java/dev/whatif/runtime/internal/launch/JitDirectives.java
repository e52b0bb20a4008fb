package dev.whatif.runtime.internal.launch;

import dev.whatif.runtime.internal.survey.PrivateFolder;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Keeps the optimising compiler off the agent's code, all but the hooks' short paths. It would spend most of a second of a
 * core on it, in bursts that disturb the very windows that are being measured. The program's code is not affected.
 */
public final class JitDirectives {
  private static final String DIRECTIVES = """
      [{match: ["java/lang/WhatifHooks.*", "*/threads/Listener.sync", "*/threads/Listener.enter*", "*/threads/Listener.exit",
                "*/threads/Listener.*Entered", "*/threads/Listener.visit", "dev/whatif/speedup/Visits.try*",
                "dev/whatif/speedup/Visits.entered", "*/ThreadClock.try*", "*/ThreadClock.hasDeferred", "*/Ledger.surelyOwes",
                "*/Ledger.carries", "*/Ledger.credit*"],
        c2: {inline: "-*/threads/SlowPath.take"}},
       {match: ["dev/whatif/runtime/internal/weave/*.*", "dev/whatif/shaded/asm/*.*"],
        c1: {inline: "-*.*"}, c2: {Exclude: true}},
       {match: ["*/threads/SlowPath.*", "*/threads/Waits.*",
                "*/threads/WaitSurvey.*", "dev/whatif/speedup/ThreadClock.*", "dev/whatif/speedup/Ledger.*",
                "dev/whatif/speedup/Visits.*", "dev/whatif/runtime/internal/survey/*.*",
                "dev/whatif/runtime/internal/experiment/*.*", "dev/whatif/analysis/*.*", "dev/whatif/profile/*.*",
                "dev/whatif/runtime/internal/group/*.*", "*/threads/Peers.*", "*/GroupSignals.*", "dev/whatif/shaded/*.*"],
        c2: {Exclude: true}}]
      """.replace("*/threads/", "dev/whatif/runtime/internal/threads/").replace("\"*/", "\"dev/whatif/speedup/");

  private static boolean applied;

  private JitDirectives() {}

  /** Only measurements get noisier if this fails, so it does so in silence. */
  public static synchronized void apply() {
    if (applied) {
      return;
    }
    applied = true;
    try (PrivateFolder folder = new PrivateFolder("jit.json")) {
      Path file = Files.writeString(folder.file(), DIRECTIVES);
      Class<?> commands = Class.forName("com.sun.management.internal.DiagnosticCommandImpl");
      Method instance = commands.getDeclaredMethod("getDiagnosticCommandMBean");
      Method execute = commands.getDeclaredMethod("executeDiagnosticCommand", String.class);
      instance.setAccessible(true);
      execute.setAccessible(true);
      execute.invoke(instance.invoke(null), "Compiler.directives_add \"" + file + '"');
    } catch (IOException | ReflectiveOperationException | RuntimeException e) {
      // Not HotSpot, or no temporary folder.
    }
  }
}
