package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.boot.WhatifListener;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/** A listener that writes down the hooks that one thread calls. Fixtures also call it, as their code out of scope. */
public final class Trace {
  static final Set<String> PROBE_HOOKS = Set.of("enter", "exit", "suspend", "resume");
  public static int probeToArm;
  private static final List<String> EVENTS = new ArrayList<>();
  private static final Deque<Boolean> SUSPENDED = new ArrayDeque<>();
  private static volatile Thread watched;
  private static boolean inTarget;

  private Trace() {}

  /** Writes down the name, in brackets if the thread is in the armed target. */
  public static int step(String name) {
    EVENTS.add(inTarget ? "[" + name + "]" : name);
    return 1;
  }

  public static int fail() {
    throw new IllegalStateException();
  }

  public static void callBack(Runnable callback) {
    step("before");
    callback.run();
    step("after");
  }

  /** Its methods write down their names and arguments. Those that return nothing then fail. */
  public static <T> T proxy(Class<T> type) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
      step(method.getName() + (arguments == null ? "" : " " + arguments[0] + arguments[1]));
      return method.getReturnType() == void.class ? fail() : 1;
    }));
  }

  static List<String> of(int armed, Callable<?> action) {
    EVENTS.clear();
    inTarget = false;
    WhatifListener listener = (WhatifListener) Proxy.newProxyInstance(Trace.class.getClassLoader(),
        new Class<?>[] {WhatifListener.class}, (proxy, method, arguments) -> hear(method.getName(), arguments));
    // A first call resolves classes, which takes hooked locks and so would call the listener again.
    listener.beforePark(0);
    listener.beforeIo(null, 0);
    WhatifHooks.listener = listener;
    WhatifHooks.experimenting = listener;
    WhatifHooks.armed = armed;
    watched = Thread.currentThread();
    try {
      action.call();
    } catch (Exception e) {
      step("threw");
    } finally {
      watched = null;
      WhatifHooks.listener = null;
      WhatifHooks.experimenting = null;
      WhatifHooks.armed = 0;
      WhatifHooks.hasCodeInScope = null;
    }
    if (inTarget) {
      EVENTS.add("still in the target");
    }
    return List.copyOf(EVENTS);
  }

  private static Object hear(String hook, Object[] arguments) {
    if (Thread.currentThread() == watched) {
      watched = null; // Writing down runs hooked code too.
      switch (hook) {
        case "enter" -> inTarget = true;
        case "exit" -> inTarget = false;
        case "suspend" -> {
          SUSPENDED.push(inTarget);
          inTarget = false;
        }
        case "resume" -> inTarget = SUSPENDED.pop();
        default -> {
          // Reported below.
        }
      }
      Object last = arguments == null || PROBE_HOOKS.contains(hook) ? null : arguments[arguments.length - 1];
      EVENTS.add(last instanceof Number || last instanceof String ? hook + ":" + last : hook);
      watched = Thread.currentThread();
    }
    return hook.equals("spanStart") ? (Object) 7L : null;
  }
}
