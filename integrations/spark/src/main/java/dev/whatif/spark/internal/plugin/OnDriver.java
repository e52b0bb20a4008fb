package dev.whatif.spark.internal.plugin;

import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.lifecycle.Failures;
import dev.whatif.runtime.internal.tasks.Order;
import dev.whatif.runtime.internal.tasks.Report;
import dev.whatif.runtime.internal.tasks.Wire;
import dev.whatif.spark.internal.driver.Application;
import dev.whatif.spark.internal.driver.Director;
import dev.whatif.spark.internal.driver.Settings;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Starts the director, and passes it the executors' messages: a stage's id, a report, or a note. */
public final class OnDriver implements DriverPlugin {
  /** The key under which executors get the agent's options. Without it they do nothing. */
  static final String ARGUMENT = "argument";

  private volatile @Nullable Director director;

  @Override
  public Map<String, String> init(SparkContext spark, PluginContext context) {
    try {
      Map<String, String> given = new HashMap<>();
      for (Tuple2<String, String> setting : context.conf().getAllWithPrefix(Settings.PREFIX)) {
        given.put(setting._1(), setting._2());
      }
      Application application = Application.ofCaller(context.conf().get("spark.jars", ""));
      Settings settings = Settings.of(given, application);
      Options options = settings.forDriver();
      Director started = Director.start(options, application);
      director = started;
      spark.addSparkListener(new Events(started, context.conf().getInt("spark.task.cpus", 1)));
      return Map.of(ARGUMENT, settings.forExecutors());
    } catch (Throwable failure) {
      System.err.println("whatif: cannot start, so the job runs unprofiled: " + Failures.describe(failure));
      return Map.of();
    }
  }

  @Override
  public @Nullable Object receive(Object message) {
    Director current = director;
    if (message instanceof Integer stage) {
      Order order = current == null ? Order.STOP : current.orderFor(stage);
      return order == null ? null : Wire.encode(order);
    }
    if (current != null && message instanceof byte[] report) {
      current.guarded(() -> current.add(Wire.decode(report, Report.class)));
    } else if (current != null) {
      current.guarded(() -> current.note(message.toString()));
    }
    return null;
  }

  @Override
  public void shutdown() {
    Director current = director;
    if (current != null) {
      current.close();
    }
  }
}
