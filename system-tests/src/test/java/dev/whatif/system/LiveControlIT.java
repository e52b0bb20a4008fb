package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.tools.attach.VirtualMachine;
import dev.whatif.live.Variable;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Window;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;

class LiveControlIT extends WithCommands {
  private static final String FETCH = "target=Kiosk#fetch";

  @Test
  void settingsChangeTheExperimentsThatFollow() throws Exception {
    Jvm kiosk = kiosk(Jvm.agent(FETCH + ",paused"));
    awaitStatus(kiosk, "state +paused");
    assertThat(output("control", kiosk, "list")).contains("target=Kiosk#fetch\n", "speedups=0,25,50,75\n", "experiments=0\n");
    assertThat(refusal("control", kiosk, "set paused=false speedups=200")).contains("--speedups");
    assertThat(refusal("control", kiosk, "set visits 0")).contains("can only be read");
    assertThat(refusal("control", kiosk, "get visit")).contains("Did you mean visits?");
    assertThat(kiosk.entries(Experiment.class)).isEmpty();

    output("control", kiosk, "set paused=false speedups=0,40");
    kiosk.awaitDelays(2);
    output("control", kiosk, "set paused true");
    List<Long> first = counters(kiosk);
    List<Long> second = counters(kiosk);
    assertThat(first.get(0)).isEqualTo(kiosk.entries(Experiment.class).size()).isEqualTo(second.get(0));
    assertThat(first.get(1)).as("delay").isPositive().isEqualTo(second.get(1));
    assertThat(first.get(2)).as("visits").isPositive().isLessThan(second.get(2));
    assertThat(kiosk.entries(Experiment.class)).filteredOn(it -> isOn(it, "fetch"))
        .flatMap(Experiment::windows).map(Window::speedup).containsOnly(0.0, 0.4);

    output("control", kiosk, "set paused=false");
    kiosk.await("the study to go on", () -> kiosk.entries(Experiment.class).size() > first.get(0));
    output("control", kiosk, "set target=Kiosk#sweep scope=shop.Kiosk");
    kiosk.await("the new target", () -> kiosk.entries(Experiment.class).stream().anyMatch(it -> isOn(it, "sweep")));
    RunStart last = kiosk.entries(RunStart.class).get(1);
    assertThat(last.scope()).containsExactly("shop.Kiosk");
    assertThat(kiosk.entries(Experiment.class)).noneMatch(it -> it.run().equals(last.run()) && isOn(it, "fetch"));
    assertThat(counters(kiosk).get(2)).isGreaterThan(second.get(2));
    assertThat(kiosk.finish()).isZero();
    assertThat(kiosk.err()).isEmpty();
  }

  @Test
  void statusShowsEachThreadAlsoWhenTheJvmIsStopped() throws Exception {
    Jvm kiosk = kiosk(Jvm.agent(FETCH + ",speedups=90")).awaitDelays(3);
    Set<String> unseen = new HashSet<>(Set.of("main +in the target waiting on a timer", "sweeper +paused by whatif",
        "sweeper +waiting on a timer", "experiment +shop.Kiosk#fetch, 90% faster", "Kiosk#fetch 90% faster: throughput"));
    kiosk.await("" + unseen, () -> {
      String status = output("status", kiosk, "");
      unseen.removeIf(pattern -> status.matches("(?s).*" + pattern + ".*"));
      return unseen.isEmpty();
    });
    signal(kiosk, "STOP");
    assertThat(output("status", kiosk, "")).contains(", stopped, as of", "Kiosk#fetch 90% faster: throughput +")
        .containsPattern("state +active").containsPattern("visits +[1-9]").containsPattern("input +waiting on I/O|in native code")
        .containsPattern("queuer +waiting on java.util.concurrent.locks.ReentrantLock.*, held by main")
        .containsPattern("burglar +waiting on the monitor of java.lang.Object@\\w+, held by main");
    assertThat(refusal("control", kiosk, "set paused=true")).contains("is stopped");
    signal(kiosk, "CONT");
    assertThat(kiosk.finish()).isZero();
  }

  @Test
  void jmxAndAFlightRecordingSeeTheAgent() throws Exception {
    Jvm kiosk = kiosk("-XX:StartFlightRecording=filename=own.jfr", Jvm.agent(FETCH + ",speedups=50")).awaitDelays(1);
    // This is how JConsole connects.
    VirtualMachine attached = VirtualMachine.attach(Long.toString(kiosk.process.pid()));
    try (JMXConnector connector = JMXConnectorFactory.connect(new JMXServiceURL(attached.startLocalManagementAgent()))) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      ObjectName name = new ObjectName("dev.whatif:type=Control");
      kiosk.await("the MXBean", () -> server.isRegistered(name));
      checkDescribes(server.getMBeanInfo(name));
      long seen = Jvm.delayed(kiosk.entries());
      kiosk.awaitDelays((int) seen + 2);
      server.setAttribute(name, new Attribute("MaxSlowdown", 12.5));
      server.setAttribute(name, new Attribute("Paused", true));
      assertThat(output("control", kiosk, "get max-slowdown state experiments"))
          .isEqualTo("12.5\npaused\n" + server.getAttribute(name, "Experiments") + "\n");
      assertThatThrownBy(() -> server.setAttribute(name, new Attribute("Scope", "a b")))
          .hasRootCauseInstanceOf(IllegalArgumentException.class).hasMessageContaining("--scope");
      server.invoke(name, "stop", null, null);
      kiosk.await("the MXBean to go", () -> !server.isRegistered(name));
    } finally {
      attached.detach();
    }
    assertThat(kiosk.finish()).isZero();
    List<RecordedEvent> events = RecordingFile.readAllEvents(folder.resolve("own.jfr"));
    assertThat(named(events, "Experiment").filter(event -> event.getString("target").equals("shop.Kiosk#fetch")))
        .anyMatch(event -> event.getDouble("speedup") == 0.5 && event.getLong("delay") > 0)
        .anyMatch(event -> event.getDouble("speedup") == 0 && event.getLong("delay") == 0);
    assertThat(named(events, "Region")).isNotEmpty().allMatch(event -> event.getString("path").equals("sale")
        && event.getString("attributes").equals("paid=cash") && event.getDuration().toMillis() >= 3);
    List<RecordedEvent> progress = named(events, "Progress").toList();
    assertThat(progress).isNotEmpty().allMatch(event -> event.getString("point").equals("sale"));
    assertThat(progress.stream().mapToLong(event -> event.getLong("visits")).sum()).isEqualTo(
        progress.stream().mapToLong(event -> event.getLong("total")).max().orElseThrow()
            - progress.stream().mapToLong(event -> event.getLong("total") - event.getLong("visits")).min().orElseThrow());
  }

  private static void checkDescribes(MBeanInfo info) {
    assertThat(info.getDescriptor().getFieldValue("mxbean")).isEqualTo("true");
    assertThat(info.getAttributes()).hasSameSizeAs(Variable.values());
    for (Variable variable : Variable.values()) {
      MBeanAttributeInfo attribute = Stream.of(info.getAttributes()).filter(it -> it.getName().equals(variable.attribute()))
          .findFirst().orElseThrow();
      assertThat(attribute.getDescription()).startsWith(variable.help());
      assertThat(attribute.isWritable()).isEqualTo(variable.option() != null);
      assertThat(attribute.getType().equals("long")).isEqualTo(variable.isCounter());
    }
  }

  private static Stream<RecordedEvent> named(List<RecordedEvent> events, String name) {
    return events.stream().filter(event -> event.getEventType().getName().equals("whatif." + name));
  }

  private void awaitStatus(Jvm kiosk, String pattern) throws Exception {
    kiosk.await(pattern, () -> {
      Jvm status = whatif("status", kiosk, "");
      return status.finish() == 0 && status.out().matches("(?s).*" + pattern + ".*");
    });
  }

  private List<Long> counters(Jvm kiosk) throws Exception {
    return output("control", kiosk, "get experiments delay-inserted visits").lines().map(Long::valueOf).toList();
  }

  private static boolean isOn(Experiment experiment, String method) {
    return experiment.target() != null && experiment.target().method().equals(method);
  }
}
