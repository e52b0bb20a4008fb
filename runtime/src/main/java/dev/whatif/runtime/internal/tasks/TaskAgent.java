package dev.whatif.runtime.internal.tasks;

import dev.whatif.analysis.Analysis;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Note;
import dev.whatif.profile.Option;
import dev.whatif.profile.Options;
import dev.whatif.profile.RunStart;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.lifecycle.Onlooker;
import dev.whatif.runtime.internal.lifecycle.Session;
import dev.whatif.runtime.internal.survey.PrivateFolder;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The agent in a JVM that runs tasks. A plug-in outside the agent's class loader makes one by reflection, and then uses it
 * through the JDK's interfaces: {@link #apply} as a task begins, and {@link #close} as the JVM is about to end.
 */
public final class TaskAgent implements BiFunction<Long, Integer, Runnable>, AutoCloseable {
  private final Session session;
  private volatile @Nullable TaskStudy study;

  /**
   * Starts the agent, and returns when its hooks are in.
   *
   * @param orders gives the encoded {@link Order} for a stage, or null if the stage is not known yet
   * @param reports takes an encoded {@link Report}
   * @param servers the threads that answer other JVMs, which must not pay for this one's delays
   */
  public TaskAgent(String argument, Instrumentation instrumentation, IntFunction<byte @Nullable []> orders,
      Consumer<byte[]> reports, Predicate<Thread> servers) throws IOException, ClassNotFoundException {
    if (WhatifHooks.listener != null) {
      throw new IllegalStateException("whatif is already profiling this JVM");
    }
    // The scheduler keeps the profile, so this JVM's own is unlinked once it is open.
    try (PrivateFolder folder = new PrivateFolder("unused.jsonl")) {
      String output = Options.of(List.of(new Option.Setting(Option.OUTPUT, folder.file().toString()))).toAgentArgument();
      session = new Session(Options.parseAgentArgument(argument + "," + output), instrumentation, new Relay(orders, reports));
      session.listener().leaveAlone(servers);
      session.start();
      session.course().awaitStart();
    }
    if (!session.failure().isEmpty()) {
      throw new IllegalStateException(session.failure());
    }
  }

  private final class Relay implements Onlooker {
    private final IntFunction<byte @Nullable []> orders;
    private final Consumer<byte[]> reports;
    private String backend = "";

    Relay(IntFunction<byte @Nullable []> orders, Consumer<byte[]> reports) {
      this.orders = orders;
      this.reports = reports;
    }

    @Override
    public Study study(Bench bench) {
      TaskStudy own = new TaskStudy(bench, session.listener(), orders, this::send, backend);
      study = own;
      return own;
    }

    @Override
    public void recorded(Entry entry, Analysis analysis) {
      if (entry instanceof RunStart start) {
        backend = start.backend();
      } else if (entry instanceof Note note) {
        send(new Report(backend, List.of(), List.of(), null, List.of(note.text())));
      }
    }

    private void send(Report report) {
      reports.accept(Wire.encode(report));
    }
  }

  /** The calling thread begins this task of that stage. It must run the result when the task ends. */
  @Override
  public Runnable apply(Long task, Integer stage) {
    TaskStudy current = study;
    return current == null ? () -> {} : current.begin(task, stage);
  }

  /** Returns when the last report is sent. */
  @Override
  public void close() {
    session.stop();
    TaskStudy current = study;
    if (current != null) {
      current.wake();
    }
    session.course().awaitEnd();
  }
}
