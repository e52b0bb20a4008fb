package dev.whatif.runtime.internal.program;

import java.io.File;
import java.io.IOException;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The program that this JVM was started to run. */
public final class Program {
  private static final String SOURCE_LAUNCHER = "jdk.compiler/com.sun.tools.javac.launcher.";
  private static final String JAVA_PACKAGE = "(?mU)^\\s*package\\s+([\\w.$]+)\\s*;";

  private final String name;
  private final @Nullable String mainPackage;
  private final List<File> code;
  private final Role role;

  private Program(String name, @Nullable String mainPackage, List<File> code, Role role) {
    this.role = role;
    this.name = name;
    this.mainPackage = mainPackage;
    this.code = code;
  }

  /** Reads what the launcher left in the system properties. Call it before the program can change them. */
  public static Program detect() {
    List<File> modules = new ArrayList<>();
    for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
      URI location = module.reference().location().orElse(null);
      if (location != null && "file".equals(location.getScheme())) {
        modules.add(new File(location));
      }
    }
    return of(System.getProperties(), modules);
  }

  static Program of(Properties system, List<File> modules) {
    String command = system.getProperty("sun.java.command", "");
    String classPath = system.getProperty("java.class.path", "");
    List<File> code = new ArrayList<>(modules);
    // An empty class path is the working folder, unless a module was launched.
    if (!classPath.isEmpty() || system.getProperty("jdk.module.main") == null) {
      code.addAll(entriesOf(classPath));
    }
    // The command joins its words with spaces, so only the class path tells where a jar's name ends.
    File jar = new File(classPath);
    if (command.concat(" ").startsWith(classPath.concat(" ")) && jar.isFile()) {
      Attributes manifest = ClassPath.manifest(jar);
      String started = manifest.getValue("Start-Class");
      String main = started != null ? started : manifest.getValue("Main-Class");
      return withMain(jar.getName(), main == null ? "" : main.strip().replace('/', '.'), command, code);
    }
    String main = command.split(" ", 2)[0];
    if (main.startsWith(SOURCE_LAUNCHER)) {
      return ofSource(command.substring(main.length()).stripLeading(), code);
    }
    String module = system.getProperty("jdk.module.main");
    if (module != null) {
      main = mainClassOf(module, main);
    }
    main = main.replace('/', '.');
    return withMain(main.isEmpty() ? "unknown" : main, main, command, code);
  }

  static List<File> entriesOf(String classPath) {
    List<File> entries = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      entries.add(new File(entry).getAbsoluteFile());
    }
    return entries;
  }

  /** A test runner's name says nothing of the program, and Surefire's jar has a new one each time. */
  private static Program withMain(String name, String mainClass, String command, List<File> code) {
    Script script = Script.launchedBy(mainClass, command);
    if (script != null) {
      code.addAll(script.code());
      return new Program(Objects.requireNonNullElse(script.name(), name), script.mainPackage(), code, Role.PROGRAM);
    }
    Role role = Role.of(mainClass, command);
    return role == Role.TEST_RUNNER ? new Program("tests", null, code, role)
        : new Program(name, mainClass.isEmpty() ? null : Names.packageOf(mainClass), code, role);
  }

  /** The same code, with this class in the place of the harness that was launched. */
  public Program withMain(String className) {
    return new Program(className, Names.packageOf(className), code, Role.PROGRAM);
  }

  private static String mainClassOf(String module, String launched) {
    int slash = launched.indexOf('/');
    return slash >= 0 ? launched.substring(slash + 1)
        : ModuleLayer.boot().findModule(module).flatMap(found -> found.getDescriptor().mainClass()).orElse(module);
  }

  private static Program ofSource(String fileAndArguments, List<File> code) {
    String words = fileAndArguments.concat(" ");
    for (int end = words.indexOf(' '); end >= 0; end = words.indexOf(' ', end + 1)) {
      File source = new File(words.substring(0, end)).getAbsoluteFile();
      if (source.isFile()) {
        code.add(source);
        return new Program(source.getName(), declaredPackage(source, JAVA_PACKAGE), code, Role.PROGRAM);
      }
    }
    return new Program("unknown", null, code, Role.PROGRAM);
  }

  /** The first group of the pattern; empty if the file has none, and null if it cannot be read. */
  static @Nullable String declaredPackage(File source, String pattern) {
    try {
      String text = new String(Files.readAllBytes(source.toPath()), StandardCharsets.UTF_8);
      Matcher declaration = Pattern.compile(pattern).matcher(text);
      return declaration.find() ? declaration.group(1) : "";
    } catch (IOException unreadable) {
      return null; // The launcher is about to say so.
    }
  }

  /** The main class, the name of the jar, source file or script, or {@code tests}. Holds none of its arguments. */
  public String name() {
    return name;
  }

  /** A short digest that changes when the program's classes do. Reads the whole class path. */
  public String build() {
    return BuildDigest.of(ClassPath.withReferences(code));
  }

  Role role() {
    return role;
  }

  /** Empty for the default package; null under a test runner, and if the JVM was not started by the launcher. */
  @Nullable String mainPackage() {
    return mainPackage;
  }

  /** The folders of classes, as opposed to jars. */
  List<File> folders() {
    // Opening every jar would slow the start. Launchers that hide the class path in a manifest pass that one jar.
    List<File> folders = new ArrayList<>();
    for (File entry : code.size() == 1 ? ClassPath.withReferencesOf(code.get(0)) : code) {
      if (entry.isDirectory()) {
        folders.add(entry);
      }
    }
    return folders;
  }
}
