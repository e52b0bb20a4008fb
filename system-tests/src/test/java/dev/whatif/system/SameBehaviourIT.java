package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.Survey;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

/** With delays on, {@link shop.core.Manners} sees what it sees without the agent, however it is launched. */
class SameBehaviourIT extends OnEachJdk {
  private static final String MANNERS = "shop.core.Manners";
  private static final String OPTIONS = "progress=shop.core.Manners#round";
  private static final Map<String, String> UNPROFILED = new HashMap<>();

  private void assertUnchanged(Jvm jvm, int experiments) throws Exception {
    assertThat(jvm.awaitDelays(experiments).finish()).as(jvm::toString).isEqualTo(7);
    if (!UNPROFILED.containsKey(home)) {
      Jvm plain = java("-cp", Jvm.CLASS_PATH, MANNERS);
      assertThat(plain.finish()).isEqualTo(7);
      assertThat(plain.out()).contains("the permit was lost: false", "the interrupt arrived once: true", "the shutdown hook ran");
      UNPROFILED.put(home, plain.out());
    }
    assertThat(jvm.out()).isEqualTo(UNPROFILED.get(home));
    assertThat(jvm.entries(RunEnd.class)).hasSize(1);
    assertThat(jvm.entries(Note.class)).noneMatch(note -> note.text().contains("left as it was"));
  }

  @Test
  void underLongDelaysWithItsOwnLibrariesAndTheAgentTwice() throws Exception {
    String classPath = String.join(
        File.pathSeparator, Jvm.CLASS_PATH, Jvm.library("byte-buddy"), Jvm.library("asm"), Jvm.library("agrona"));
    Jvm jvm = java("-XX:+UseG1GC", Jvm.agent(OPTIONS + ",speedups=0,75,95,target=Shift#compute,target=Manners#main"),
        Jvm.agent("output=second.jsonl"), "-cp", classPath, "shop.OwnLibraries");
    assertUnchanged(jvm, 15);
    assertThat(jvm.err().lines()).containsExactly("whatif: the agent was given twice; only the first and its options count",
        "byte-buddy.jar", "asm.jar", "agrona.jar", "absent");
    assertThat(folder.resolve("second.jsonl")).doesNotExist();
  }

  /** The JDK itself leaves the lock held a few times in ten thousand, while its code is cold. */
  @Test
  void aStackOverflowInAHookLeavesNoLockHeld() throws Exception {
    Jvm jvm = java(Jvm.agent("progress=shop.Cellar#serve,target=Shift#compute"), "-cp", Jvm.CLASS_PATH, "shop.Cellar");
    assertThat(jvm.awaitDelays(5).finish()).isZero();
    List<String> lines = jvm.out().lines().toList();
    String[] counts = lines.get(lines.size() - 1).split(" ");
    assertThat(Integer.parseInt(counts[0])).as("overflows").isGreaterThan(200);
    assertThat(Integer.parseInt(counts[1])).as("left held").isLessThan(10);
  }

  @Test
  void onTheModulePathWithZgc() throws Exception {
    Path descriptor = Files.writeString(folder.resolve("module-info.java"), "module shop {}");
    tool("javac", "--release", "17", "-proc:none", "-d", folder.resolve("module").toString(), descriptor.toString(),
        "src/test/java/shop/core/Manners.java", "src/test/java/shop/core/Shift.java");
    Jvm jvm = java("-XX:+UseZGC", "-Xmx256m", Jvm.agent(OPTIONS), "-p", "module", "-m", "shop/" + MANNERS);
    assertUnchanged(jvm, 3);
    assertThat(jvm.err()).isEmpty();
  }

  @Test
  void inASpringBootJarWithTheSerialCollector() throws Exception {
    File jar = folder.resolve("shop.jar").toFile();
    tool("jar", "--create", "--file", jar.toString(), "-C", Jvm.CLASSES.toString(), "shop");
    Repackager repackager = new Repackager(jar);
    repackager.setMainClass("shop.BootShop");
    repackager.repackage(callback -> {
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        if (new File(entry).getName().matches("(spring|micrometer)-.*")) {
          callback.library(new Library(new File(entry), LibraryScope.COMPILE));
        }
      }
    });
    Jvm jvm = java("-XX:+UseSerialGC", Jvm.agent(OPTIONS), "-jar", "shop.jar");
    assertUnchanged(jvm, 3);
    assertThat(jvm.err()).isEmpty();
    assertThat(jvm.entries(Experiment.class)).allMatch(it -> it.target() == null || it.target().className().startsWith("shop."));
  }

  @Test
  void inAnIsolatedLoaderWithTheTimer() throws Exception {
    tool("jar", "--create", "--file", folder.resolve("host.jar").toString(), "-C", Jvm.CLASSES.toString(), "host");
    Jvm jvm = java(Jvm.agent(OPTIONS + ",scope=shop,backend=timer,mode=method"), "-cp", "host.jar", "host.Host",
        Jvm.CLASSES.toString(), MANNERS);
    assertUnchanged(jvm, 3);
    assertThat(jvm.err()).isEmpty();
    assertThat(jvm.entries(Survey.class)).anyMatch(survey -> survey.loaded().containsKey(MANNERS));
  }

  @Test
  void betweenJacocoAndOpenTelemetry() throws Exception {
    Jvm jvm = java("-XX:TieredStopAtLevel=1", "-javaagent:" + Jvm.library("org.jacoco.agent-runtime") + "=includes=shop.*",
        Jvm.agent(OPTIONS), "-javaagent:" + Jvm.library("opentelemetry-javaagent"), "-Dotel.traces.exporter=none",
        "-Dotel.metrics.exporter=none", "-Dotel.logs.exporter=none", "-cp", Jvm.CLASS_PATH, MANNERS);
    assertUnchanged(jvm, 3);
    assertThat(jvm.err()).contains("opentelemetry-javaagent - version").doesNotContain("whatif", "Exception", "ERROR");
    assertThat(new String(Files.readAllBytes(folder.resolve("jacoco.exec")))).contains("shop/core/Manners");
  }

  /** One visit puts a heartbeat nearly four seconds in debt at a stroke. */
  @Test
  void noPauseOutlastsAHeartbeat() throws Exception {
    String agent = Jvm.agent("runs=9,speedups=0,95,target=Batch#fetch,seed=1");
    Jvm jvm = java(agent, "-cp", Jvm.CLASS_PATH, "shop.Batch", "100");
    assertThat(jvm.finish()).isZero();
    for (int run = 0; run < 3 && Jvm.delayed(jvm.entries()) == 0; run++) {
      jvm = java(agent, "-cp", Jvm.CLASS_PATH, "shop.Batch", "4000");
      assertThat(jvm.finish()).isZero();
      assertThat(Long.parseLong(jvm.out().strip())).isLessThan(2_000);
    }
    List<Experiment> experiments = jvm.entries(Experiment.class);
    assertThat(Jvm.delay(experiments.get(experiments.size() - 1))).isGreaterThan(3_000_000_000L);
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments)).isZero();
  }
}
