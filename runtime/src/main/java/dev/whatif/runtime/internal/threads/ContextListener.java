package dev.whatif.runtime.internal.threads;

import dev.whatif.profile.LatencySpec;
import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.boot.WhatifContext;
import dev.whatif.runtime.internal.boot.WhatifContextListener;
import dev.whatif.runtime.internal.context.Contexts;
import dev.whatif.runtime.internal.context.Gates;
import dev.whatif.runtime.internal.points.Points;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Receives the hooks of regions, callers and hand-overs. It keeps them from recursion, and failures from the program. */
public final class ContextListener implements WhatifContextListener {
  private final Options options;
  private final Gates gates;
  private final Points points;
  private final Listener listener;
  private final Consumer<Throwable> onFailure;
  private volatile @Nullable Contexts contexts;

  public ContextListener(Options options, Gates gates, Points points, Listener listener, Consumer<Throwable> onFailure) {
    this.options = options;
    this.gates = gates;
    this.points = points;
    this.listener = listener;
    this.onFailure = onFailure;
  }

  /** Starts to listen. */
  public void open() {
    WhatifContext.listener = this;
    for (LatencySpec latency : options.latency()) {
      if (latency.end() != null) {
        contexts().use();
      }
    }
  }

  /** Stops listening, and lets go of all that waits to be carried. */
  public void close() {
    WhatifContext.listener = null;
    Contexts made = contexts;
    if (made != null) {
      made.close();
    }
  }

  /** Made on first use, so that the program does not wait for it to start. */
  public Contexts contexts() {
    Contexts made = contexts;
    return made != null ? made : make();
  }

  private synchronized Contexts make() {
    if (contexts == null) {
      try {
        SelfTest.load(List.of(ThreadContext.class, HandOvers.class, Scopes.class));
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
      contexts = new Contexts(options, gates, points::idOf, this);
    }
    return contexts;
  }

  @Override
  public @Nullable Object on(int event, @Nullable Object subject, @Nullable Object other, @Nullable Object scope, int value) {
    if (event == WhatifContext.SUBMIT && HandOvers.schedulesVirtualThreads(other)) {
      return null;
    }
    if (event == WhatifContext.REMOVE && subject != null) {
      contexts().parcels.removedFrom(subject);
      return null;
    }
    ThreadState thread = listener.state();
    ThreadContext own = thread.context;
    if ((thread.busy && (own == null || !own.isExcluded())) || (own != null && own.working)) {
      return null;
    }
    try {
      // Hooks that the agent's own locks reach must do nothing.
      thread.busy = true;
      own = own != null || thread.ignored ? own : meet(thread);
      if (own == null) {
        if (event == WhatifContext.END_TASK) {
          contexts().trails.vacate(Thread.currentThread());
        }
        return null;
      }
      own.working = true;
      if (event >= WhatifContext.SUBMIT) {
        HandOvers.handle(own, event, subject, other);
        return null;
      }
      return Scopes.handle(own, event, subject, other, scope, value);
    } catch (VirtualMachineError programsOwn) {
      return null;
    } catch (Throwable failure) {
      onFailure.accept(failure);
      return null;
    } finally {
      thread.busy = own != null && own.isExcluded();
      if (own != null) {
        own.working = false;
      }
    }
  }

  private @Nullable ThreadContext meet(ThreadState thread) {
    Thread current = Thread.currentThread();
    if (AgentThread.is(current) || VirtualThreads.isCarrier(current)) {
      thread.ignored = true;
    } else {
      thread.context = new ThreadContext(thread, contexts(), listener);
    }
    return thread.context;
  }
}
