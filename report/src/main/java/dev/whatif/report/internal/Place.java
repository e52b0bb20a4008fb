package dev.whatif.report.internal;

import dev.whatif.analysis.Opportunity;
import dev.whatif.profile.Target;
import org.jspecify.annotations.Nullable;

/**
 * A target's names. Another profiler's target may lie in a file and no class, and its method may be unknown.
 *
 * @param file the source file's name or, outside a class, its path
 * @param line 0 for a whole method
 * @param context what follows the code in its SPEC: {@code +} and its callers. A region has no code, and only this.
 * @param process the member of a group of JVMs, or empty
 */
public record Place(@Nullable String className, @Nullable String method, String file, int line, String context, String process) {
  /** Begins the method of a target whose class name is a path. No method of the JVM can hold it. */
  private static final String NO_CLASS = "/";

  /** The target for a line, or with line 0 for a function, in a file. An unknown function is empty. */
  public static Target inFile(String path, String function, int line) {
    return new Target(path, NO_CLASS + function, line);
  }

  /** The source file is guessed from the class where the profile has none. */
  public static Place of(Target target, @Nullable String sourceFile) {
    if (target.isRegion()) {
      return new Place(null, null, "", 0, target.toString(), target.process());
    }
    boolean inFile = target.method().startsWith(NO_CLASS);
    String name = target.method().substring(inFile ? 1 : 0);
    String method = name.isEmpty() ? null : name;
    if (inFile) {
      return new Place(null, method, target.className(), target.line(), "", "");
    }
    String simple = after('.', target.className());
    int nested = simple.indexOf('$', 1);
    String guess = (nested < 0 ? simple : simple.substring(0, nested)) + ".java";
    return new Place(target.className(), method, sourceFile == null ? guess : sourceFile, target.line(),
        (target.inclusive() ? "+" : "") + target.within(), target.process());
  }

  public static Place of(Target target) {
    return of(target, null);
  }

  public static Place of(Opportunity opportunity) {
    return of(opportunity.target(), opportunity.sourceFile());
  }

  /** The full name, as in {@code com.acme.Cart:42} or {@code src/cart.c:42}. */
  public String spec() {
    String owner = className == null ? file : className;
    return (line > 0 ? owner + ":" + line : method == null ? owner : owner + "#" + method) + context;
  }

  /** The short name, as in {@code Cart.java:42} or {@code Cart#total}. */
  public String label() {
    return inProcess(code() + context);
  }

  /** The name after its process, if it has one, as in {@code [server] Cart.java:42}. */
  public String inProcess(String name) {
    return process.isEmpty() ? name : "[" + process + "] " + name;
  }

  private String code() {
    String fileName = after('/', file);
    if (line > 0) {
      return fileName + ":" + line;
    }
    return method == null ? fileName : (className == null ? fileName : after('.', className)) + "#" + method;
  }

  /** The package or, outside a class, the folder. */
  public String parent() {
    String whole = className == null ? file : className;
    return whole.substring(0, Math.max(0, whole.lastIndexOf(className == null ? '/' : '.')));
  }

  /** A line on a call path, as in {@code Cart#total:42}. */
  public static String step(Target line) {
    return after('.', line.className()) + "#" + line.method() + (line.isLine() ? ":" + line.line() : "");
  }

  private static String after(char separator, String text) {
    return text.substring(text.lastIndexOf(separator) + 1);
  }
}
