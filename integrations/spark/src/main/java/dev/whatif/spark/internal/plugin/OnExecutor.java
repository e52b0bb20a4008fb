package dev.whatif.spark.internal.plugin;

import dev.whatif.agent.Agent;
import dev.whatif.runtime.internal.lifecycle.Failures;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;

/** Starts the agent in an executor, shows it the tasks, and carries its messages. Spark lets no task fail for a plug-in. */
public final class OnExecutor implements ExecutorPlugin {
  private static final String TASK_AGENT = "dev.whatif.runtime.internal.tasks.TaskAgent";

  @SuppressWarnings("ThreadLocalUsage") // An executor has one plug-in.
  private final ThreadLocal<@Nullable Runnable> taskEnd = new ThreadLocal<>();
  private volatile @Nullable BiFunction<Long, Integer, Runnable> agent;

  @Override
  public void init(PluginContext context, Map<String, String> fromDriver) {
    String argument = fromDriver.get(OnDriver.ARGUMENT);
    if (argument == null) {
      return;
    }
    try {
      agent = start(argument, context);
    } catch (Throwable failure) {
      Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
      String why = Failures.describe(Objects.requireNonNullElse(cause, failure));
      System.err.println("whatif: cannot start, so this executor runs unprofiled: " + why);
      try {
        context.send("An executor ran unprofiled: " + why);
      } catch (IOException | RuntimeException unreachable) {
        // The driver notes the tasks that nobody reported on.
      }
    }
  }

  @SuppressWarnings("unchecked")
  private static BiFunction<Long, Integer, Runnable> start(String argument, PluginContext context)
      throws IOException, URISyntaxException, ReflectiveOperationException {
    IntFunction<byte @Nullable []> orders = stage -> {
      try {
        return (byte[]) context.ask(stage);
      } catch (Exception unanswered) {
        return null;
      }
    };
    Consumer<byte[]> reports = report -> {
      try {
        // Unlike send, this returns only once the report has arrived, so the JVM may then end.
        context.ask(report);
      } catch (Exception unanswered) {
        // The driver does without it.
      }
    };
    Predicate<Thread> servers = thread -> thread.getName().startsWith("shuffle-") && !thread.getName().contains("client");
    Instrumentation instrumentation = ByteBuddyAgent.install();
    return (BiFunction<Long, Integer, Runnable>) Agent.runtime(instrumentation).getClassLoader().loadClass(TASK_AGENT)
        .getConstructor(String.class, Instrumentation.class, IntFunction.class, Consumer.class, Predicate.class)
        .newInstance(argument, instrumentation, orders, reports, servers);
  }

  @Override
  public void onTaskStart() {
    BiFunction<Long, Integer, Runnable> running = agent;
    if (running != null) {
      TaskContext task = TaskContext.get();
      taskEnd.set(running.apply(task.taskAttemptId(), task.stageId()));
    }
  }

  @Override
  public void onTaskSucceeded() {
    Runnable end = taskEnd.get();
    if (end != null) {
      taskEnd.remove();
      end.run();
    }
  }

  @Override
  public void onTaskFailed(TaskFailedReason reason) {
    onTaskSucceeded();
  }

  @Override
  public void shutdown() {
    if (agent instanceof AutoCloseable running) {
      try {
        running.close();
      } catch (Exception e) {
        System.err.println("whatif: cannot stop: " + Failures.describe(e));
      }
    }
  }
}
