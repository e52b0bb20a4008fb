package dev.whatif.profile;

import java.io.Serializable;
import java.util.List;

/**
 * Where a target's code is written. A compiler that inlines a function numbers the copy's lines past the end of the file, so
 * this can differ from what the class file and stack traces say.
 *
 * @param className the class that the code is written in
 * @param file the file's name, after its folders in the source tree where the class file gives them; empty if it is unknown
 * @param line 0 for a whole method
 * @param inlinedAt the call that the compiler replaced with the code, as in {@code Shop.kt:6}; empty if there is none
 */
public record Source(String className, String file, int line, String inlinedAt) implements Serializable {
  /** The endings of files in the languages that are compiled as the program runs. */
  public static final List<String> SCRIPT_ENDINGS = List.of(".clj", ".cljc", ".groovy");

  private static final List<String> COMPILED_ENDINGS = List.of(".java", ".kt", ".scala");

  /** Code that is where its class file says. */
  public Source(String className, String file, int line) {
    this(className, file, line, "");
  }

  /** Whether this is the name of a source file in a language of the JVM. */
  public static boolean isFileName(String name) {
    String ending = name.lastIndexOf('.') > 0 ? name.substring(name.lastIndexOf('.')) : "";
    return COMPILED_ENDINGS.contains(ending) || SCRIPT_ENDINGS.contains(ending);
  }

  /** The file without its folders. */
  public String fileName() {
    return file.substring(file.lastIndexOf('/') + 1);
  }
}
