package dev.whatif.jmh;

import dev.whatif.embedded.EmbeddedAgent;
import dev.whatif.embedded.Workload;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option.Setting;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.TextResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * Ranks a benchmark's lines by what speeding them up would gain: {@code -prof dev.whatif.jmh.WhatifProfiler}. JMH makes one of
 * these for each benchmark and set of parameters, and one in each fork.
 */
public final class WhatifProfiler implements ExternalProfiler, InternalProfiler {
  /** Stands under the score in JMH's last table and in its result files. */
  private static final String LABEL = "score.includes.whatif.delays";
  private static final String FOLDER = "dir=";
  private static final String HELP = "Give the agent's options between semicolons, as in"
      + " -prof 'dev.whatif.jmh.WhatifProfiler:scope=com.acme;mode=method'. dir=FOLDER says where the profiles go (default:"
      + " whatif-jmh). JMH's -i, -r and -f set the duration.";

  private final List<Setting> settings;
  private Path folder = Path.of("whatif-jmh");
  private @Nullable Trials trials;
  private @Nullable String refusal;
  private int forks;

  /** Takes what follows the colon. */
  public WhatifProfiler(String options) throws ProfilerException {
    List<String> forAgent = new ArrayList<>();
    try {
      for (String typed : options.split(";", -1)) {
        String option = typed.strip();
        if (option.equals("help")) {
          throw new ProfilerException(HELP);
        } else if (option.startsWith(FOLDER)) {
          folder = Path.of(option.substring(FOLDER.length()));
        } else if (!option.isEmpty()) {
          forAgent.add(option);
        }
      }
      settings = Workload.settings(String.join(",", forAgent), "JMH");
    } catch (BadInputException | InvalidPathException e) {
      throw new ProfilerException("whatif: " + e.getMessage() + " " + HELP);
    }
  }

  @Override
  public String getDescription() {
    return "Causal profiler: what would a faster line gain?";
  }

  @Override
  public Collection<String> addJVMInvokeOptions(BenchmarkParams params) {
    return List.of();
  }

  @Override
  public Collection<String> addJVMOptions(BenchmarkParams params) {
    if (++forks == params.getWarmupForks() + 1) {
      try {
        trials = new Trials(params, settings, folder);
      } catch (BadInputException e) {
        refusal = e.getMessage();
      } catch (IOException e) {
        refusal = "Cannot write its files: " + e;
      }
    }
    return trials == null ? List.of() : trials.jvmOptions();
  }

  @Override
  public void beforeTrial(BenchmarkParams params) {}

  @Override
  public void beforeIteration(BenchmarkParams params, IterationParams iteration) {
    if (params.getForks() == 0) {
      throw new NoForkException();
    }
    setPaused(false, iteration);
  }

  /** Warm-up and the gaps between iterations stay out of the profile. */
  private static void setPaused(boolean paused, IterationParams iteration) {
    if (iteration.getType() == IterationType.MEASUREMENT && Boolean.getBoolean(Trials.PROFILED)) {
      try {
        EmbeddedAgent.control("set", "paused=" + paused);
      } catch (IllegalStateException refused) {
        // The ranking may have settled. If the agent failed instead, the report says why.
        if (!EmbeddedAgent.isOver()) {
          throw refused;
        }
      }
    }
  }

  @Override
  public Collection<TextResult> afterIteration(BenchmarkParams params, IterationParams iteration, IterationResult result) {
    setPaused(true, iteration);
    return List.of();
  }

  @Override
  public Collection<TextResult> afterTrial(BenchmarkResult result, long pid, File out, File errors) {
    if (forks < result.getParams().getWarmupForks() + result.getParams().getForks()) {
      return List.of();
    }
    if (trials == null) {
      return List.of(new TextResult("whatif did not profile this benchmark. " + refusal + "\n", "whatif.skipped"));
    }
    try {
      return List.of(new TextResult(trials.report(), LABEL));
    } catch (IOException | BadInputException e) {
      return List.of(new TextResult("whatif cannot report on this benchmark: " + e.getMessage() + "\n", LABEL));
    }
  }

  @Override
  public boolean allowPrintOut() {
    return true;
  }

  @Override
  public boolean allowPrintErr() {
    return true;
  }

  /** JMH prints the stack trace, so this has none. */
  private static final class NoForkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NoForkException() {
      super("whatif starts its agent with each forked JVM, so it cannot work with -f 0. Use -f 1 or more.", null, false, false);
    }
  }
}
