package dev.whatif.runtime.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LoadedCodeTest {
  private static final ClassLoader PLUG_IN = new ClassLoader() {};

  /** What a survey that sampled {@code app.App} records, once the loader has brought this type's code under that name. */
  private static Map<String, String> loaded(ClassLoader loader, Class<?> code) throws IOException {
    LoadedCode loadedCode = new LoadedCode(name -> name.startsWith("app."));
    try (InputStream in = code.getResourceAsStream(code.getSimpleName() + ".class")) {
      byte[] bytes = in.readAllBytes();
      loadedCode.transform(loader, "app/App", null, null, bytes);
      loadedCode.transform(loader, "app/NeverSampled", null, null, bytes);
    }
    return loadedCode.addTo(new Survey("r", 1, 1, List.of(new Survey.Share(new Target("app.App", "db", 3), 1, 0)))).loaded();
  }

  @Test
  void theDigestOfASampledClassChangesWithItsCodeAlone() throws IOException {
    assertThat(loaded(PLUG_IN, Scope.class)).containsOnlyKeys("app.App").isEqualTo(loaded(new ClassLoader() {}, Scope.class))
        .isNotEqualTo(loaded(PLUG_IN, Program.class));
  }

  @Test
  void leavesTheClassPathToTheBuildsDigest() throws IOException {
    assertThat(loaded(ClassLoader.getSystemClassLoader(), Scope.class)).isEmpty();
  }
}
