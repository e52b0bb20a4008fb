package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Function;
import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Basis;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.Window;
import java.io.File;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** Time that a library spends for the program is measured, although no line of the program shows it. */
class LibraryWorkIT extends OnEachJdk {
  @Test
  void aCallOfAProxyHoldsTheProxysTime() throws Exception {
    Jvm jvm = java(Jvm.agent("progress=Depot#reserve,target=Depot#reserve"), "-cp", jar(), "shop.Depot");
    assertThat(shareOfTimeIn(jvm, "reserve")).isGreaterThan(0.25);
  }

  @Test
  void aSleepBelongsToItsOwnLineAndNotToTheNext() throws Exception {
    assertThat(shareOfTimeIn(java(Jvm.agent("progress=Clerk#serve"), "-cp", Jvm.CLASS_PATH, "shop.Clerk"), "serve"))
        .isGreaterThan(0.25);
  }

  @Test
  void aLibrarysOwnThreadIsTriedAndItsScopeIsNamed() throws Exception {
    Jvm jvm = java(Jvm.agent("progress=Depot#submit"), "-cp", jar(), "shop.Depot", "thread");
    assertThat(shareOfTimeIn(jvm, "work")).isGreaterThan(0.1);
    assertThat(jvm.entries(Note.class)).anyMatch(note -> note.text().contains("add --scope vendor"));
  }

  @Test
  void aWaitInNativeCodeIsFoundAndRankedByRealSlowdowns() throws Exception {
    String jna = Function.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    Jvm jvm = java(Jvm.agent("progress=Vault#deposit,mode=method"), "-cp", Jvm.CLASSES + File.pathSeparator + jna, "shop.Vault");
    jvm.await("real slowdowns", () -> windowsOn(jvm, "flush").stream().filter(it -> it.slowdown() == 0.25).count() >= 3);
    assertThat(jvm.finish()).isZero();
    Analysis analysis = new Analysis();
    jvm.entries().forEach(analysis::add);
    Point point = analysis.result().points().get(0);
    Opportunity best = point.opportunities().get(0);
    assertThat(point.caveat()).doesNotContain("No speedup can");
    assertThat(best.target()).hasToString("shop.Vault#flush");
    assertThat(best.basis()).isEqualTo(Basis.REAL_SLOWDOWN);
    assertThat(best.last().gain()).as(best::toString).isBetween(0.25, 0.75);
  }

  /** In a folder, the library would be in scope. */
  private String jar() {
    String jar = folder.resolve("depot.jar").toString();
    String classes = Jvm.CLASSES.toString();
    ToolProvider.findFirst("jar").orElseThrow()
        .run(System.out, System.err, "cf", jar, "-C", classes, "shop", "-C", classes, "vendor");
    return jar;
  }

  private static double shareOfTimeIn(Jvm jvm, String method) throws Exception {
    jvm.await("an experiment on " + method, () -> !windowsOn(jvm, method).isEmpty());
    assertThat(jvm.finish()).isZero();
    List<Window> windows = windowsOn(jvm, method);
    return windows.stream().mapToDouble(Window::targetNanos).sum() / windows.stream().mapToDouble(Window::nanos).sum();
  }

  private static List<Window> windowsOn(Jvm jvm, String method) throws Exception {
    return jvm.entries(Experiment.class).stream().filter(it -> it.target() != null && it.target().method().equals(method))
        .flatMap(it -> it.windows().stream()).toList();
  }
}
