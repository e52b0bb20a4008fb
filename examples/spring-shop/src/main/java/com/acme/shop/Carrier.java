package com.acme.shop;

import java.util.concurrent.Future;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.stereotype.Service;

/** Stands in for a remote service, which answers after a millisecond. */
@Service
class Carrier {
  private final AsyncTaskExecutor executor;

  Carrier(AsyncTaskExecutor executor) {
    this.executor = executor;
  }

  Future<Long> shipping(long cart) {
    return executor.submit(() -> ask(cart));
  }

  private long ask(long cart) throws InterruptedException {
    Thread.sleep(1);
    return 500 + cart % 100;
  }
}
