package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.printable;
import static dev.whatif.profile.BadInputException.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams a profile's entries. Damage, or a file that is not a profile, is a {@link BadInputException}. */
public final class ProfileReader {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final int HEADER_SEARCH_BYTES = 64;
  /** No entry can end like this: in a string the quotes would be escaped. */
  private static final Pattern HEADER_AT_END =
      Pattern.compile("(\u00ef\u00bb\u00bf)?\\{\"type\":\"" + ProfileFormat.NAME + "\",\"version\":\\d+}\\s*$");

  private final Path file;
  private final PointNames pointNames = new PointNames();
  private byte[] buffer = new byte[1 << 16];
  private long bytesRead;
  private long linesRead;
  private boolean sawHeader;

  /** A reader that follows a file while runs add to it. */
  public ProfileReader(Path file) {
    this.file = file;
  }

  /** Reads a whole file. A last line that was cut off is left out. */
  public static void read(Path file, Consumer<Entry> sink) throws IOException {
    ProfileReader reader = new ProfileReader(file);
    reader.lastLine(reader.wholeLines(sink), sink);
  }

  /** Reads the lines that have been finished since the last call. */
  public void readNew(Consumer<Entry> sink) throws IOException {
    wholeLines(sink);
  }

  /** Whether the file has a whole header. If not, it holds nothing that could be lost. */
  static boolean hasHeader(Path file) throws IOException {
    ProfileReader reader = new ProfileReader(file);
    reader.lastLine(reader.wholeLines(null), null);
    return reader.sawHeader;
  }

  /** Whether these bytes are a whole entry or header, and lack only a line feed. */
  static boolean isWhole(byte[] line) throws IOException {
    int start = textStart(line, 0, line.length);
    try (JsonParser json = ProfileFormat.JSON.createParser(line, start, line.length - start)) {
      new EntryDecoder(json).line();
      return true;
    } catch (JsonProcessingException | BadInputException e) {
      return false;
    }
  }

  /** Returns the length of the unfinished last line, which is left in the buffer. With no sink, stops at the header. */
  private int wholeLines(@Nullable Consumer<Entry> sink) throws IOException {
    // Unlike a channel, this stream outlives an interrupt.
    try (InputStream in = new FileInputStream(file.toFile())) {
      in.skipNBytes(bytesRead);
      int held = 0;
      for (int count; (count = in.read(buffer, held, buffer.length - held)) > 0; ) {
        int start = 0;
        int limit = held + count;
        for (int end = lineEnd(held, limit); end < limit; end = lineEnd(start, limit)) {
          line(start, end, true, sink);
          linesRead++;
          bytesRead += end + 1 - start;
          start = end + 1;
          if (sink == null && sawHeader) {
            return 0;
          }
        }
        held = limit - start;
        System.arraycopy(buffer, start, buffer, 0, held);
        if (held > Limits.MAX_LINE_BYTES) {
          throw sawHeader ? damage("a line can be at most " + Limits.MAX_LINE_BYTES + " bytes long.") : notAProfile();
        }
        if (held == buffer.length) {
          buffer = Arrays.copyOf(buffer, Math.min(2 * held, Limits.MAX_LINE_BYTES + 1));
        }
      }
      return held;
    }
  }

  private int lineEnd(int from, int limit) {
    byte[] bytes = buffer;
    for (int i = from; i < limit; i++) {
      if (bytes[i] == '\n') {
        return i;
      }
    }
    return limit;
  }

  private void lastLine(int length, @Nullable Consumer<Entry> sink) throws IOException {
    line(0, length, false, sink);
  }

  /** Where files were joined, one's unfinished last line runs into the next one's header. */
  private void line(int from, int end, boolean finished, @Nullable Consumer<Entry> sink) throws IOException {
    int tail = Math.max(from, end - HEADER_SEARCH_BYTES);
    Matcher header = HEADER_AT_END.matcher(new String(buffer, tail, end - tail, ISO_8859_1));
    int joint = header.find() ? tail + header.start() : from;
    entry(from, joint, false, sink);
    entry(joint, end, finished, sink);
  }

  private void entry(int from, int end, boolean finished, @Nullable Consumer<Entry> sink) throws IOException {
    int start = textStart(buffer, from, end);
    if (start == end) {
      return;
    }
    if (!sawHeader && !looksLikeHeader(start, end)) {
      throw notAProfile();
    }
    Entry entry;
    boolean fits;
    try (JsonParser json = ProfileFormat.JSON.createParser(buffer, start, end - start)) {
      entry = new EntryDecoder(json).line();
      fits = !(entry instanceof Experiment experiment) || pointNames.admit(experiment);
    } catch (StreamConstraintsException e) {
      throw damage("past a limit: " + e.getOriginalMessage().replaceFirst(", from `.*`", "") + ".");
    } catch (JsonProcessingException e) {
      if (!finished) {
        return;
      }
      throw damage(e instanceof JsonEOFException ? "the entry is cut off." : "not valid JSON: " + e.getOriginalMessage());
    } catch (BadInputException e) {
      throw damage(e.getMessage());
    }
    sawHeader = true;
    if (sink == null || entry == null) {
      return;
    }
    if (fits) {
      sink.accept(entry);
    } else {
      sink.accept(new Note(entry.run(), "Some experiments are left out: the file already holds " + Limits.MAX_POINTS_IN_PROFILE
          + " names of progress points. Use constant names, and a new file."));
    }
  }

  private static int textStart(byte[] bytes, int from, int end) {
    int start = from;
    if (end - start >= 3 && Arrays.equals(bytes, start, start + 3, BYTE_ORDER_MARK, 0, 3)) {
      start += 3;
    }
    while (start < end && Character.isWhitespace(bytes[start] & 0xFF)) {
      start++;
    }
    return start;
  }

  private boolean looksLikeHeader(int start, int end) {
    String text = new String(buffer, start, Math.min(end - start, HEADER_SEARCH_BYTES), ISO_8859_1);
    return text.replace(" ", "").startsWith("{\"type\":\"" + ProfileFormat.NAME + "\"");
  }

  private BadInputException notAProfile() {
    return new BadInputException(quote(file) + " is not a whatif profile.");
  }

  private BadInputException damage(String what) {
    return new BadInputException(quote(file) + ", line " + (linesRead + 1) + ": " + printable(what));
  }
}
