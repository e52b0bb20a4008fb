package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Mode;
import java.io.File;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import kotlin.LazyKt;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM's own verifier and compilers judge woven code. */
class VerificationTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {
    "org.h2.Driver", "org.apache.lucene.util.Version", "io.netty.util.Timer", "io.netty.buffer.ByteBuf",
    "io.netty.channel.Channel", "org.springframework.core.Ordered", "org.springframework.beans.BeanUtils", "kotlin.Unit",
    "kotlinx.coroutines.Job", "org.apache.commons.collections.Bag",
  })
  void everyClassOfALibraryVerifies(String member) throws Exception {
    Path jar = Path.of(Class.forName(member).getProtectionDomain().getCodeSource().getLocation().toURI());
    for (Mode mode : Mode.values()) {
      try (FileSystem files = FileSystems.newFileSystem(jar)) {
        Map<String, byte[]> classes = Saturation.weaveAll(files.getPath("/"), mode);
        ClassLoader loader = new ClassLoader() {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            Class<?> loaded = bytes == null ? super.loadClass(name, resolve) : findLoadedClass(name);
            return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
          }
        };
        assertThat(Link.all(classes.keySet(), loader)).isGreaterThan(classes.size() * 9 / 10);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LINE", "METHOD"})
  void everyClassOfJavaBaseVerifiesAndBootsAJvm(Mode mode) throws Exception {
    Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
    Map<String, byte[]> classes = Saturation.weaveAll(base, mode);
    classes.keySet().removeIf(name -> JdkRules.isOffLimits(name.replace('.', '/')));
    Path patch = folder.resolve("patch");
    Jvm.writeHooks(patch);
    for (Map.Entry<String, byte[]> woven : classes.entrySet()) {
      Jvm.write(patch, woven.getKey(), woven.getValue());
    }
    Path names = Files.write(folder.resolve("names"), classes.keySet());
    assertThat(Jvm.run(folder, "-Xverify:all", "-Xlog:monitormismatch", "-XX:TieredStopAtLevel=1", "--patch-module",
        "java.base=" + patch, "-cp", Jvm.CLASS_PATH, Link.class.getName(), names.toString()))
        .contains("verified " + classes.size()).doesNotContain("monitormismatch");
  }

  static final class Link {
    public static void main(String[] arguments) throws Exception {
      System.out.println("verified " + all(Files.readAllLines(Path.of(arguments[0])), null));
    }

    /** Counts the classes that verify, and throws if one does not. */
    static int all(Collection<String> names, ClassLoader loader) throws ClassNotFoundException {
      int verified = 0;
      for (String name : names) {
        try {
          Class.forName(name, false, loader).getDeclaredConstructors(); // Reflection links the class, which verifies it.
          verified++;
        } catch (NoClassDefFoundError optionalDependency) {
          continue;
        }
      }
      return verified;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LINE", "METHOD"})
  void methodsThatLockStillReachBothCompilers(Mode mode) throws Exception {
    for (String name : List.of(WovenProgram.FIXTURES, "kotlin.SynchronizedLazyImpl")) {
      Jvm.write(folder, name, Saturation.weave(WovenProgram.classFile(name), mode));
    }
    String log = Jvm.run(folder, "-Xlog:monitormismatch", "-Xbatch", "-XX:+PrintCompilation", "-XX:-Inline",
        "-cp", folder + File.pathSeparator + Jvm.CLASS_PATH, Locking.class.getName());
    assertThat(log).doesNotContain("monitormismatch");
    for (String method : List.of("Fixtures::nestedBlocks", "SynchronizedLazyImpl::getValue")) {
      List<String> lines = log.lines().filter(line -> line.contains(method)).toList();
      assertThat(lines).noneMatch(line -> line.contains("SKIPPED"))
          .anyMatch(line -> line.matches(".* 3 +\\S+::.*")).anyMatch(line -> line.matches(".* 4 +\\S+::.*"));
    }
  }

  static final class Locking {
    public static void main(String[] arguments) {
      for (int i = 0; i < 50_000; i++) {
        Fixtures.nestedBlocks();
        LazyKt.lazy(() -> "value").getValue();
      }
    }
  }
}
