package dev.whatif.report.internal;

/** A running ratio of sums, such as time per visit, with the error that its scatter between windows implies. */
public final class Mean {
  private long count;
  private double amounts;
  private double units;
  private double amountSquares;
  private double unitSquares;
  private double products;

  void add(double amount, double unit) {
    count++;
    amounts += amount;
    units += unit;
    amountSquares += amount * amount;
    unitSquares += unit * unit;
    products += amount * unit;
  }

  public double value() {
    return units == 0 ? 0 : amounts / units;
  }

  /** About half the width of a 95% interval. One window tells nothing of the scatter. */
  public double margin() {
    if (count < 2 || units == 0) {
      return value();
    }
    double scatter = Math.max(0, amountSquares - 2 * value() * products + value() * value() * unitSquares);
    double degrees = count - 1.0;
    double student = 1.96 + 2.4 / degrees + 8.3 / (degrees * degrees * degrees);
    return student * Math.sqrt(scatter * count / degrees) / units;
  }
}
