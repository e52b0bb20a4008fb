import java.io.IOException;
import java.io.InputStream;
import java.net.URI;

/** A closed-loop load: asks for the next quote as soon as the last has come, and waits while the shop is down. */
public class Load {
  private static final long PERIOD_MILLIS = 5000;

  public static void main(String[] args) throws InterruptedException {
    String quotes = "http://127.0.0.1:" + (args.length > 0 ? args[0] : "8642") + "/quote/";
    long since = System.currentTimeMillis();
    long replies = 0;
    for (long cart = 0; ; cart++) {
      try (InputStream reply = URI.create(quotes + cart).toURL().openStream()) {
        reply.readAllBytes();
        replies++;
      } catch (IOException down) {
        Thread.sleep(100);
      }
      long elapsed = System.currentTimeMillis() - since;
      if (elapsed >= PERIOD_MILLIS) {
        System.out.println(replies == 0 ? "waiting for the shop" : 1000 * replies / elapsed + " requests a second");
        since += elapsed;
        replies = 0;
      }
    }
  }
}
