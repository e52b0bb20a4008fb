package shop;

import java.io.File;
import java.util.List;
import shop.core.Manners;

/** Says where it finds its copies of the libraries that the agent uses too, then runs {@link Manners}. */
public final class OwnLibraries {
  private OwnLibraries() {}

  public static void main(String[] arguments) throws Exception {
    for (String name : List.of("net.bytebuddy.ByteBuddy", "org.objectweb.asm.ClassReader", "org.agrona.BitUtil",
        "com.fasterxml.jackson.core.JsonParser")) {
      try {
        String jar = Class.forName(name).getProtectionDomain().getCodeSource().getLocation().getPath();
        System.err.println(new File(jar).getName());
      } catch (ClassNotFoundException e) {
        System.err.println("absent");
      }
    }
    Manners.main(arguments);
  }
}
