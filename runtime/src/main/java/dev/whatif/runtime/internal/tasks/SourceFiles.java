package dev.whatif.runtime.internal.tasks;

import dev.whatif.runtime.internal.program.SourceMap;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Names the source file of a target that carries no probe in this JVM. */
public final class SourceFiles {
  private SourceFiles() {}

  /** Null if the loader has no class file that says. */
  public static @Nullable String of(String className, ClassLoader loader) {
    try (InputStream in = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      ClassNode type = new ClassNode();
      new ClassReader(in).accept(type, ClassReader.SKIP_CODE);
      return type.sourceFile == null ? null : SourceMap.withoutFolders(type.sourceFile);
    } catch (IOException | IllegalArgumentException missingOrTooNew) {
      return null;
    }
  }
}
