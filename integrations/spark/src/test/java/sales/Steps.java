package sales;

import java.io.Serializable;
import library.Cpu;

/** The work on one sale. The step named {@code shortened} really does {@code speedup} less. */
public record Steps(String shortened, double speedup) implements Serializable {
  public static final Steps PLAIN = new Steps("", 0);

  private static final Object LEDGER = new Object();

  long reconcile(long sale) {
    return Cpu.burn(sale, units("reconcile", 1));
  }

  long audit(long sale) {
    return Cpu.burn(sale, units("audit", 0.5));
  }

  long tax(long sale) {
    return Cpu.burn(sale, units("tax", 0.5));
  }

  long enrich(long sale, double units) {
    return Cpu.burn(sale, units("enrich", units));
  }

  long book(long sale) {
    synchronized (LEDGER) {
      return Cpu.burn(sale, units("book", 4));
    }
  }

  private double units(String step, double usual) {
    return step.equals(shortened) ? usual * (1 - speedup) : usual;
  }
}
