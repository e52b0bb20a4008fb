package dev.whatif.benchmarks;

import dev.whatif.benchmarks.programs.ContextOperations;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** What regions, callers and hand-overs cost, by JMH: without the agent, with it, and in use. */
final class ContextCosts {
  /** With nothing in scope and a point that is never reached, the agent neither surveys nor experiments. */
  private static final String IDLE = "scope=nothing,speedups=0,progress=Nothing#ever";

  private ContextCosts() {}

  static void regions() throws RunnerException {
    Micro.Cost bare = cost("call");
    for (String operation : List.of("region", "attribute")) {
      Micro.compare(operation + ", no agent", cost(operation), bare);
    }
    for (String operation : List.of("region", "attribute", "annotated", "excluded")) {
      Micro.compare(operation + ", agent", cost(operation, agent(IDLE)), bare);
    }
    Micro.compare("region, as the point and the target", cost("region",
        agent("speedups=0,progress=region:work,target=region:work")), bare);
    Micro.compare("call, agent", cost("call", agent(IDLE)), bare);
    Micro.compare("call, as a caller",
        cost("call", agent(IDLE + ",target=ContextOperations#helper@ContextOperations#call")), bare);
    Micro.compare("call, as an inclusive target", cost("call", agent(IDLE + ",target=ContextOperations#call+")), bare);
  }

  static void handOver(String operation) throws RunnerException {
    if (operation.equals("virtualThread") && Runtime.version().feature() < 21) {
      System.out.println("This needs JDK 21 or later.");
      return;
    }
    Micro.Cost bare = cost(operation);
    Micro.compare("agent, no context", cost(operation, agent(IDLE)), bare);
    Micro.compare("no context, in surveys and experiments",
        cost(operation, agent("speedups=0,progress=ContextOperations#handOver,target=ContextOperations#handOver")), bare);
    Micro.compare("in a region", cost(operation, agent(IDLE), "-D" + ContextOperations.IN_REGION + "=true"), bare);
  }

  private static String agent(String options) {
    return Jvm.agentFlag(Jvm.newProfile("micro"), options);
  }

  private static Micro.Cost cost(String operation, String... flags) throws RunnerException {
    return Micro.cost(ContextOperations.class, operation, 1, flags);
  }
}
