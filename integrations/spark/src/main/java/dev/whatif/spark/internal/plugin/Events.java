package dev.whatif.spark.internal.plugin;

import dev.whatif.spark.internal.driver.Director;
import dev.whatif.spark.internal.driver.Rounds;
import dev.whatif.spark.internal.replay.Stage;
import dev.whatif.spark.internal.replay.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.storage.RDDInfo;
import scala.Option;
import scala.collection.Iterator;

/** Tells the director what Spark's scheduler does. All times are read from the driver's clock, by Spark. */
final class Events extends SparkListener {
  private final Director director;
  private final int coresPerTask;

  Events(Director director, int coresPerTask) {
    this.director = director;
    this.coresPerTask = coresPerTask;
  }

  @Override
  public void onExecutorAdded(SparkListenerExecutorAdded event) {
    tell(rounds -> rounds.executorAdded(event.executorId(), Math.max(1, event.executorInfo().totalCores() / coresPerTask)));
  }

  @Override
  public void onExecutorRemoved(SparkListenerExecutorRemoved event) {
    tell(rounds -> rounds.executorRemoved(event.executorId(), nanos(event.time())));
  }

  @Override
  public void onJobStart(SparkListenerJobStart event) {
    tell(rounds -> {
      List<StageInfo> stages = list(event, "stageInfos", StageInfo.class);
      StageInfo last = stages.stream().max(Comparator.comparingInt(StageInfo::stageId)).orElse(null);
      if (last != null) {
        rounds.jobStarted(event.jobId(), last.name(), signature(last), last.stageId(), nanos(event.time()));
      }
    });
  }

  @Override
  public void onJobEnd(SparkListenerJobEnd event) {
    tell(rounds -> rounds.jobEnded(event.jobId(), nanos(event.time())));
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted event) {
    StageInfo info = event.stageInfo();
    // A stage with nothing to compute has no such time.
    if (info.submissionTime().isDefined()) {
      tell(rounds -> rounds.stageSubmitted(new Stage(new Stage.Id(info.stageId(), info.attemptNumber()), signature(info),
          list(info, "parentIds", Integer.class), nanos(info.submissionTime()))));
    }
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted event) {
    StageInfo info = event.stageInfo();
    if (info.completionTime().isDefined()) {
      tell(rounds -> rounds.stageCompleted(new Stage.Id(info.stageId(), info.attemptNumber()), nanos(info.completionTime())));
    }
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd event) {
    TaskInfo info = event.taskInfo();
    TaskMetrics metrics = event.taskMetrics();
    long records = metrics == null ? 0 : metrics.inputMetrics().recordsRead() + metrics.shuffleReadMetrics().recordsRead();
    // Spark tells of a finished task again when its output is lost.
    boolean succeeded = info.successful() && event.reason().toString().equals("Success");
    tell(rounds -> rounds.taskEnded(new Task(info.taskId(), new Stage.Id(event.stageId(), event.stageAttemptId()),
        info.executorId(), nanos(info.launchTime()), nanos(info.finishTime()), succeeded, records)));
  }

  private void tell(Consumer<Rounds> event) {
    director.guarded(() -> director.tell(event));
  }

  /** Equal for stages that run the same code, called from the same place, in as many tasks. */
  private static int signature(StageInfo stage) {
    List<String> operations = list(stage, "rddInfos", RDDInfo.class).stream()
        .map(rdd -> rdd.callSite() + (rdd.scope().isDefined() ? rdd.scope().get().name() : "")).sorted().toList();
    return Objects.hash(stage.name(), stage.details(), stage.numTasks(), operations);
  }

  /** By reflection, since these getters return other types in Scala 2.12 than in 2.13. */
  private static <T> List<T> list(Object owner, String getter, Class<T> type) {
    try {
      List<T> list = new ArrayList<>();
      Object sequence = owner.getClass().getMethod(getter).invoke(owner);
      for (Iterator<?> each = ((scala.collection.Iterable<?>) sequence).iterator(); each.hasNext(); ) {
        list.add(type.cast(each.next()));
      }
      return list;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this version of Spark has no " + getter, e);
    }
  }

  private static long nanos(Option<Object> millis) {
    return nanos((Long) millis.get());
  }

  private static long nanos(long millis) {
    return TimeUnit.MILLISECONDS.toNanos(millis);
  }
}
