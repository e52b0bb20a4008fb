package dev.whatif.report.internal;

import dev.whatif.analysis.Opportunity;
import dev.whatif.profile.Source;
import dev.whatif.profile.Target;
import org.jspecify.annotations.Nullable;

/**
 * A target's names. Another profiler's target may lie in a file and no class, and its method may be unknown.
 *
 * @param source where the code is written. Outside a class, its file is a path. Its line is 0 for a whole method.
 * @param spec as in {@code com.acme.Cart:42} or {@code src/cart.c:42}. The copies of an inlined line share it.
 * @param context what follows the code in its SPEC: {@code +} and its callers. A region has no code, and only this.
 * @param process the member of a group of JVMs, or empty
 */
public record Place(@Nullable String className, @Nullable String method, Source source, String spec, String context,
    String process) {
  /** Begins the method of a target whose class name is a path. No method of the JVM can hold it. */
  private static final String NO_CLASS = "/";

  /** The target for a line, or with line 0 for a function, in a file. An unknown function is empty. */
  public static Target inFile(String path, String function, int line) {
    return new Target(path, NO_CLASS + function, line);
  }

  /** The file of the target's class counts where the target does not know its own. */
  public static Place of(Target target, @Nullable String sourceFile) {
    if (target.isRegion()) {
      return new Place(null, null, target.source(), target.toString(), target.toString(), target.process());
    }
    boolean inFile = target.method().startsWith(NO_CLASS);
    String name = target.method().substring(inFile ? 1 : 0);
    String method = name.isEmpty() ? null : name;
    if (inFile) {
      String spec = target.className() + (target.isLine() ? ":" + target.line() : method == null ? "" : "#" + method);
      return new Place(null, method, new Source("", target.className(), target.line()), spec, "", "");
    }
    Source source = target.source().file().isEmpty() && sourceFile != null
        ? new Source(target.className(), sourceFile, target.line()) : target.source();
    return new Place(target.className(), method, source, target.toString(),
        (target.inclusive() ? "+" : "") + target.within(), target.process());
  }

  public static Place of(Target target) {
    return of(target, null);
  }

  public static Place of(Opportunity opportunity) {
    return of(opportunity.target(), opportunity.sourceFile());
  }

  /** Empty if the profile does not say. */
  public String file() {
    return source.file();
  }

  /** The line in that file, or 0. */
  public int line() {
    return source.line();
  }

  /** The SPEC, and for an inlined line also which copy it is. */
  public String fullName() {
    return spec() + copy();
  }

  private String copy() {
    return source.inlinedAt().isEmpty() ? "" : ", inlined at " + source.inlinedAt();
  }

  /** The short name, as in {@code Cart.java:42} or {@code Cart#total}. The class stands in for a file that is unknown. */
  public String label() {
    return inProcess(code() + context + copy());
  }

  /** The name after its process, if it has one, as in {@code [server] Cart.java:42}. */
  public String inProcess(String name) {
    return process.isEmpty() ? name : "[" + process + "] " + name;
  }

  private String code() {
    String owner = className == null ? source.fileName() : line() > 0 && !file().isEmpty() ? file() : after('.', className);
    return line() > 0 ? owner + ":" + line() : method == null ? owner : owner + "#" + method;
  }

  /** The package or, outside a class, the folder. */
  public String parent() {
    String whole = className == null ? file() : className;
    return whole.substring(0, Math.max(0, whole.lastIndexOf(className == null ? '/' : '.')));
  }

  /** A line on a call path, as in {@code Cart#total:42} or {@code ShopKt#step (Util.kt:5)}. */
  public static String step(Target line) {
    String place = line.isMoved() ? " (" + of(line).code() + ")" : line.isLine() ? ":" + line.line() : "";
    return after('.', line.className()) + "#" + line.method() + place;
  }

  private static String after(char separator, String text) {
    return text.substring(text.lastIndexOf(separator) + 1);
  }
}
