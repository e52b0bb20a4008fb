package dev.whatif.runtime.internal.program;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The classes whose code can be a target. Thread-safe. */
public final class Scope {
  private final @Nullable OwnCode ownCode;
  private final String[] include;
  private final String[] exclude;

  private Scope(@Nullable OwnCode ownCode, List<String> include, List<String> exclude) {
    this.ownCode = ownCode;
    this.include = include.toArray(new String[0]);
    this.exclude = exclude.toArray(new String[0]);
  }

  /** The packages and classes to include, or the program's own code if there are none, less those to exclude. */
  public static Scope of(Program program, List<String> include, List<String> exclude) {
    Scope scope = new Scope(include.isEmpty() ? new OwnCode(program) : null, include, exclude);
    scope.contains("warm.Up"); // Loads now whatever the check needs.
    return scope;
  }

  /** Takes a name such as {@code com.acme.Cart$Item}. Loads no classes, so a class transformer may call it. */
  public boolean contains(String binaryName) {
    if (Names.isWhatif(binaryName) || Names.isHidden(binaryName) || Names.isProxy(binaryName)
        || isWithinAny(binaryName, exclude)) {
      return false;
    }
    return ownCode != null ? ownCode.contains(binaryName) : isWithinAny(binaryName, include);
  }

  /** Whether the class is a library's, which only the default keeps out of the scope. */
  public boolean leavesOutByDefault(String binaryName) {
    return isDefault() && Names.isOrdinary(binaryName) && !isWithinAny(binaryName, exclude) && !contains(binaryName);
  }

  /** Whether no {@code --scope} was given. */
  public boolean isDefault() {
    return ownCode != null;
  }

  private static boolean isWithinAny(String className, String[] prefixes) {
    for (String prefix : prefixes) {
      if (Names.isWithin(className, prefix)) {
        return true;
      }
    }
    return false;
  }

  /** The scope's parts in words. Names no paths, since profiles are shared. */
  public List<String> describe() {
    List<String> parts = new ArrayList<>(ownCode != null ? ownCode.describe() : List.of(include));
    for (String excluded : exclude) {
      parts.add("not ".concat(excluded));
    }
    return List.copyOf(parts);
  }
}
