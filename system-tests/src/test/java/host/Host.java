package host;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Runs a program as a plug-in container would: in a loader that sees nothing of the JVM but {@code java.*}. */
public final class Host {
  private Host() {}

  public static void main(String[] arguments) throws Exception {
    ClassLoader isolated = new URLClassLoader(new URL[] {Path.of(arguments[0]).toUri().toURL()}, null) {
      @Override
      protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("java.") || name.startsWith("jdk.internal.reflect.") || name.startsWith("shop.")) {
          return super.loadClass(name, resolve);
        }
        throw new ClassNotFoundException(name);
      }
    };
    isolated.loadClass(arguments[1]).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
  }
}
