package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.quote;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The user's name for a method, a line or a region: {@code com.acme.Cart#total}, {@code Cart.java:42} or {@code region:pricing}.
 *
 * @param text the whole SPEC as typed
 * @param className the class as typed, or the file's name
 * @param method the method as typed; empty for a line
 * @param parameters the parameter types; null for all overloads
 * @param line the line number, or 0 for a method
 * @param region null unless this names regions, and so no class
 * @param inclusive whether the method stands for all that it calls and submits too
 * @param within the methods and regions in all of which the code must run, or have been submitted, to count
 */
public record Spec(String text, String className, String method, @Nullable List<String> parameters, int line,
    @Nullable RegionSpec region, boolean inclusive, List<Spec> within) {
  private static final String CONSTRUCTOR = "<init>";

  /** Names a method or a line. */
  public Spec(String text, String className, String method, @Nullable List<String> parameters, int line) {
    this(text, className, method, parameters, line, null, false, List.of());
  }

  /** Reads a target's SPEC, which may end in {@code +} and {@code @CALLER}, or throws {@link BadInputException}. */
  public static Spec parseTarget(String text) {
    int end = nextCaller(text, 0);
    boolean inclusive = text.startsWith("+", end - 1) && !text.startsWith(RegionSpec.PREFIX);
    Spec code = parse(text.substring(0, inclusive ? end - 1 : end));
    Spec spec = new Spec(text, code.className, code.method, code.parameters, code.line, code.region, code.inclusive,
        parseCallers(text.substring(end)));
    return inclusive ? spec.asInclusive() : spec;
  }

  /** Reads a target's {@link Target#within}. */
  public static List<Spec> parseCallers(String text) {
    List<Spec> callers = new ArrayList<>();
    for (int start = 0; start < text.length(); start = nextCaller(text, start + 1)) {
      Spec caller = parse(text.substring(start + 1, nextCaller(text, start + 1)));
      if (caller.line > 0) {
        throw new BadInputException(quote(caller.text) + " is a line, but a caller is a method or a region. Name its method.");
      }
      callers.add(caller);
    }
    return List.copyOf(callers);
  }

  /** Where the next caller begins, or the text's length. An attribute's value may hold an at sign. */
  private static int nextCaller(String text, int from) {
    int at = text.indexOf('@', from);
    while (at >= 0 && text.lastIndexOf('(', at) > text.lastIndexOf(')', at)) {
      at = text.indexOf('@', at + 1);
    }
    return at < 0 ? text.length() : at;
  }

  /** The same with all that it calls. Throws {@link BadInputException} for a line. */
  public Spec asInclusive() {
    if (line > 0) {
      throw new BadInputException(quote(text) + " is a line, but only a method or a region can be inclusive.");
    }
    return new Spec(text, className, method, parameters, line, region, true, within);
  }

  /** The target for this SPEC in a method that it matches. A region ignores the method. */
  public Target targetIn(String binaryName, String methodName) {
    StringBuilder callers = new StringBuilder();
    for (Spec caller : within) {
      callers.append('@').append(caller.text);
    }
    return region != null ? new Target("", region.toString(), 0, true, callers.toString())
        : new Target(binaryName, methodName, line, inclusive, callers.toString());
  }

  /** Whether a thread's regions and logical callers have no say in what counts. */
  public boolean isPlain() {
    return !inclusive && within.isEmpty();
  }

  /** Reads a SPEC, or throws {@link BadInputException}. */
  public static Spec parse(String text) {
    if (nextCaller(text, 0) < text.length()) {
      throw new BadInputException(quote(text) + " has a caller, which only a --target can have.");
    }
    if (text.startsWith(RegionSpec.PREFIX)) {
      return new Spec(text, "", "", null, 0, RegionSpec.parse(text), true, List.of());
    }
    int hash = text.indexOf('#');
    if (hash >= 0) {
      return parseMethod(text, text.substring(0, hash), text.substring(hash + 1));
    }
    int colon = text.lastIndexOf(':');
    if (colon < 0 || text.contains("::")) {
      throw bad(text, "it needs #method or :line");
    }
    String owner = text.substring(0, colon);
    if (owner.indexOf('/') >= 0 && Source.isFileName(owner)) {
      throw bad(text, "give the file's name without its folder");
    }
    requireClass(text, owner);
    String digits = text.substring(colon + 1);
    int line = digits.matches("[0-9]{1,5}") ? Integer.parseInt(digits) : 0;
    if (line < 1 || line > 0xFFFF) {
      throw bad(text, "a line number from 1 to 65535 must follow the colon");
    }
    return new Spec(text, owner, "", null, line);
  }

  private static Spec parseMethod(String text, String owner, String member) {
    requireClass(text, owner);
    if (Source.isFileName(owner)) {
      throw bad(text, "a method belongs to a class, not to a file");
    }
    int open = member.indexOf('(');
    String method = open < 0 ? member : member.substring(0, open);
    if (!method.equals(CONSTRUCTOR) && !method.equals("<clinit>") && !JavaNames.isIdentifier(method)) {
      throw bad(text, quote(method) + " is not a method's name");
    }
    if (open < 0) {
      return new Spec(text, owner, method, null, 0);
    }
    if (!member.endsWith(")")) {
      throw bad(text, "the parameter types must end with ')'");
    }
    String list = member.substring(open + 1, member.length() - 1);
    List<String> parameters = new ArrayList<>();
    for (String typed : list.isBlank() ? new String[0] : list.split(",", -1)) {
      String type = typed.strip().replace("...", "[]");
      int bracket = type.indexOf('[');
      String element = bracket < 0 ? type : type.substring(0, bracket);
      if (!JavaNames.isQualified(element) || !type.substring(element.length()).replace("[]", "").isEmpty()) {
        throw bad(text, quote(typed) + " is not a type (leave out type arguments and parameter names)");
      }
      parameters.add(type);
    }
    return new Spec(text, owner, method, List.copyOf(parameters), 0);
  }

  private static void requireClass(String text, String owner) {
    if (!JavaNames.isQualified(owner)) {
      throw bad(text, quote(owner) + " is not a class's name");
    }
  }

  private static BadInputException bad(String text, String why) {
    return new BadInputException(
        quote(text) + " is not a SPEC: " + why + ". Write com.acme.Cart#total, com.acme.Cart:42 or Cart.java:42.");
  }

  /** Whether this names a source file, so that {@link #className} is the file's name. */
  public boolean isFile() {
    return line > 0 && Source.isFileName(className);
  }

  /** A cheap first test, by name alone. Any class may come from a given file. */
  public boolean mayMatchClass(String binaryName) {
    return region == null && (isFile() || JavaNames.names(className, binaryName, line > 0));
  }

  /** Whether the class can hold this code. A line's class covers its nested classes, which share its file. */
  public boolean matchesClass(String binaryName, @Nullable String sourceFile) {
    return isFile() ? className.equals(sourceFile) : mayMatchClass(binaryName);
  }

  /** Whether this names the line that is written there. */
  public boolean namesLine(Source source) {
    return line > 0 && line == source.line() && matchesClass(source.className(), source.fileName());
  }

  /** Whether this names the target, in any overload. A class with no known file comes from the one whose name starts its own. */
  public boolean names(Target target) {
    Target named = targetIn(target.className(), target.method());
    if (named.inclusive() != target.inclusive() || !named.within().equals(target.within())) {
      return false;
    }
    if (region != null || target.isRegion()) {
      return named.isRegion() == target.isRegion() && named.method().equals(target.method());
    }
    String owner = target.className();
    if (line == 0) {
      return !target.isLine() && mayMatchClass(owner) && matchesName(owner, target.method());
    }
    if (isFile() && target.source().file().isEmpty()) {
      return line == target.line()
          && owner.startsWith(className.substring(0, className.lastIndexOf('.')), owner.lastIndexOf('.') + 1);
    }
    return namesLine(target.source());
  }

  /** Whether this method of a class that matches is the one named. A line may be in any method. */
  public boolean matchesMethod(String className, String name, String descriptor) {
    return line > 0 || (matchesName(className, name) && matchesParameters(descriptor));
  }

  private boolean matchesName(String className, String name) {
    boolean constructor = name.equals(CONSTRUCTOR) && (method.equals("new") || method.equals(JavaNames.simpleName(className)));
    return constructor || method.equals(name);
  }

  private boolean matchesParameters(String descriptor) {
    if (parameters == null) {
      return true;
    }
    List<String> actual = JavaNames.parameterTypes(descriptor);
    boolean same = actual.size() == parameters.size();
    for (int i = 0; same && i < actual.size(); i++) {
      String typed = parameters.get(i);
      same = JavaNames.names(typed, actual.get(i), false) || typed.equals(JavaNames.simpleName(actual.get(i)));
    }
    return same;
  }

  @Override
  public String toString() {
    return text;
  }
}
