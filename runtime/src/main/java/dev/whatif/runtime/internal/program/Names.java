package dev.whatif.runtime.internal.program;

import java.util.HashSet;
import java.util.Set;

/** What a class's binary name alone says about it. */
public final class Names {
  private static final String[] RUNTIME = {"java.lang.Whatif", "dev.whatif.runtime.", "dev.whatif.agent.", "dev.whatif.profile.",
      "dev.whatif.analysis.", "dev.whatif.speedup.", "dev.whatif.live."};
  private static final Set<String> GENERIC_DOMAINS = Set.of("com", "org", "net", "edu", "gov", "dev", "app", "info", "biz",
      "xyz");
  private static final Set<String> DOMAINS_WITHIN_COUNTRIES = Set.of("co", "com", "ac", "org", "net", "edu", "gov");
  /** Domains under which unrelated projects and common libraries live side by side. */
  private static final Set<String> SHARED_DOMAINS = Set.of("com.github", "com.gitlab", "com.google", "com.sun", "io.github",
      "io.gitlab", "net.sf", "net.sourceforge", "org.apache", "org.codehaus", "org.eclipse", "org.glassfish", "org.jboss",
      "org.jetbrains", "org.openjdk", "org.springframework");
  private static final Set<String> JDK_PACKAGES = jdkPackages();

  private Names() {}

  /** Whether the class is part of whatif's agent, its hooks or the progress-point API. */
  public static boolean isWhatif(String className) {
    for (String prefix : RUNTIME) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return className.startsWith("dev.whatif.") && className.lastIndexOf('.') == "dev.whatif".length();
  }

  /** Whether the JVM made the class, as it does to call a lambda's body. Only some stack traces show such classes. */
  public static boolean isHidden(String className) {
    return className.indexOf('/') >= 0 || className.contains("$$Lambda") || className.contains(".0x");
  }

  /** The JDK puts the proxy of an interface that is not public into that interface's package. */
  static boolean isProxy(String className) {
    return className.startsWith("$Proxy", className.lastIndexOf('.') + 1);
  }

  /** Whether the class is in one of the JDK's packages. */
  public static boolean isInJdk(String className) {
    return className.startsWith("jdk.") || JDK_PACKAGES.contains(packageOf(className));
  }

  /** Whether the class is the program's or a library's. */
  public static boolean isOrdinary(String className) {
    return !isInJdk(className) && !isHidden(className) && !isProxy(className) && !isWhatif(className);
  }

  /** The widest name that a {@code --scope} would give for the class: its root package or, without one, its outermost class. */
  public static String scopeOf(String className) {
    int nested = className.indexOf('$', 1);
    return className.contains(".") ? rootOf(packageOf(className)) : nested < 0 ? className : className.substring(0, nested);
  }

  private static Set<String> jdkPackages() {
    Set<String> packages = new HashSet<>();
    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getName().startsWith("java.") || module.getName().startsWith("jdk.")) {
        packages.addAll(module.getPackages());
      }
    }
    return packages;
  }

  /** Empty for the default package. */
  public static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  /** Whether the name is the prefix, or lies in that package or class. */
  static boolean isWithin(String className, String prefix) {
    int end = prefix.length();
    return className.startsWith(prefix)
        && (className.length() == end || className.charAt(end) == '.' || className.charAt(end) == '$');
  }

  /** The part of a package that names its owner: {@code com.acme} of {@code com.acme.shop.web}. */
  public static String rootOf(String packageName) {
    String[] parts = packageName.split("\\.", -1);
    boolean country = parts[0].length() == 2;
    if (parts.length == 1 || !(country || GENERIC_DOMAINS.contains(parts[0]))) {
      return parts[0];
    }
    String domain = String.join(".", parts[0], parts[1]);
    boolean shared = SHARED_DOMAINS.contains(domain) || (country && DOMAINS_WITHIN_COUNTRIES.contains(parts[1]));
    return shared && parts.length > 2 ? String.join(".", domain, parts[2]) : domain;
  }
}
