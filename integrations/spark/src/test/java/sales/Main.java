package sales;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** For each line {@code JOB SCALE STEP SPEEDUP} of its input, runs a job and prints its result and its length. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
      // Besides the executors, this lists the driver.
      while (!spark.isLocal() && spark.sc().statusTracker().getExecutorInfos().length < 3) {
        Thread.sleep(50);
      }
      BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line; (line = in.readLine()) != null; ) {
        String[] words = line.split(" ");
        Steps steps = new Steps(words[2], Double.parseDouble(words[3]));
        int scale = Integer.parseInt(words[1]);
        long start = System.nanoTime();
        long result = words[0].equals("skewed") ? Jobs.skewed(spark, steps, scale) : Jobs.locked(spark, steps, scale);
        System.out.println(result + " " + (System.nanoTime() - start));
      }
    }
  }
}
