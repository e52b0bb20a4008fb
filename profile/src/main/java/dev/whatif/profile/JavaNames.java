package dev.whatif.profile;

import java.util.ArrayList;
import java.util.List;

/** Compares names as people type them with names as class files hold them. */
final class JavaNames {
  private JavaNames() {}

  /** Kotlin and Scala put hyphens in names, so they are allowed after the first letter. */
  static boolean isIdentifier(String text) {
    return !text.isEmpty() && Character.isJavaIdentifierStart(text.codePointAt(0)) && isWord(text);
  }

  /** Whether the text is identifiers joined by dots. An anonymous class's number counts as one. */
  static boolean isQualified(String text) {
    for (String part : text.split("\\.", -1)) {
      if (!isWord(part)) {
        return false;
      }
    }
    return Character.isJavaIdentifierStart(text.codePointAt(0));
  }

  private static boolean isWord(String text) {
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int c = text.codePointAt(i);
      if (c != '-' && (!Character.isJavaIdentifierPart(c) || Character.isIdentifierIgnorable(c))) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  /** Whether {@code typed}, with or without its package, is the class or, if {@code orOuter}, a class around it. */
  static boolean names(String typed, String binaryName, boolean orOuter) {
    return namesFrom(0, typed, binaryName, orOuter) || namesFrom(packageEnd(binaryName), typed, binaryName, orOuter);
  }

  private static boolean namesFrom(int start, String typed, String binaryName, boolean orOuter) {
    int end = start + typed.length();
    if (end > binaryName.length() || (end < binaryName.length() && !(orOuter && binaryName.charAt(end) == '$'))) {
      return false;
    }
    for (int i = typed.length() - 1; i >= 0; i--) {
      char actual = binaryName.charAt(start + i);
      if (typed.charAt(i) != actual && !(typed.charAt(i) == '.' && (actual == '$' || actual == '/'))) {
        return false;
      }
    }
    return true;
  }

  private static int packageEnd(String binaryName) {
    return Math.max(binaryName.lastIndexOf('.'), binaryName.lastIndexOf('/')) + 1;
  }

  /** The name without its package and outer classes. */
  static String simpleName(String binaryName) {
    return binaryName.substring(Math.max(packageEnd(binaryName), binaryName.lastIndexOf('$') + 1));
  }

  /** The parameter types of a method descriptor, as in {@code int[]} and {@code java.util.Map$Entry}. */
  static List<String> parameterTypes(String descriptor) {
    List<String> types = new ArrayList<>();
    for (int i = 1; descriptor.charAt(i) != ')'; i++) {
      int dimensions = 0;
      while (descriptor.charAt(i) == '[') {
        dimensions++;
        i++;
      }
      int start = i;
      String element = switch (descriptor.charAt(start)) {
        case 'Z' -> "boolean";
        case 'B' -> "byte";
        case 'C' -> "char";
        case 'S' -> "short";
        case 'I' -> "int";
        case 'J' -> "long";
        case 'F' -> "float";
        case 'D' -> "double";
        default -> {
          i = descriptor.indexOf(';', start);
          yield descriptor.substring(start + 1, i).replace('/', '.');
        }
      };
      types.add(element.concat("[]".repeat(dimensions)));
    }
    return types;
  }
}
