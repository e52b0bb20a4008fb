package sales;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Jobs with known bottlenecks. Each returns a checksum. */
public final class Jobs {
  private static final int CUSTOMERS = 5;
  private static final int SALES_OF_BIGGEST = 300;
  private static final int SALES_OF_OTHERS = 62;

  private Jobs() {}

  /**
   * Two stages, in each of which one customer's task lasts longer than all others together. Most CPU time goes to enriching
   * the other customers' sales, which holds nothing up.
   */
  static long skewed(JavaSparkContext spark, Steps steps, int scale) {
    return spark.parallelize(List.of(0, 1, 2, 3, 4), CUSTOMERS)
        .flatMapToPair(customer -> salesOf(customer, scale).iterator())
        .mapToPair(sale -> new Tuple2<>(sale._1(), first(steps, sale)))
        .groupByKey(CUSTOMERS)
        .flatMapValues(Iterable::iterator)
        .map(sale -> second(steps, sale))
        .fold(0L, Long::sum);
  }

  /** What {@link #skewed} must return, worked out without Spark. */
  public static long skewedResult(int scale) {
    long sum = 0;
    for (int customer = 0; customer < CUSTOMERS; customer++) {
      for (Tuple2<Integer, Long> sale : salesOf(customer, scale)) {
        sum += second(Steps.PLAIN, new Tuple2<>(customer, first(Steps.PLAIN, sale)));
      }
    }
    return sum;
  }

  /** Two tasks that take turns at a lock, if they share an executor. What they do outside it holds nothing up. */
  static long locked(JavaSparkContext spark, Steps steps, int scale) {
    return spark.parallelize(LongStream.range(0, 80L * scale).boxed().toList(), 2)
        .map(sale -> steps.book(steps.enrich(sale, 3)))
        .fold(0L, Long::sum);
  }

  private static List<Tuple2<Integer, Long>> salesOf(int customer, int scale) {
    List<Tuple2<Integer, Long>> sales = new ArrayList<>();
    for (long sale = 0; sale < (long) scale * (customer == 0 ? SALES_OF_BIGGEST : SALES_OF_OTHERS); sale++) {
      sales.add(new Tuple2<>(customer, sale * CUSTOMERS + customer));
    }
    return sales;
  }

  private static long first(Steps steps, Tuple2<Integer, Long> sale) {
    return sale._1() == 0 ? steps.audit(steps.reconcile(sale._2())) : steps.enrich(sale._2(), 1.1);
  }

  private static long second(Steps steps, Tuple2<Integer, Long> sale) {
    return sale._1() == 0 ? steps.tax(sale._2()) : steps.enrich(sale._2(), 0.35);
  }
}
