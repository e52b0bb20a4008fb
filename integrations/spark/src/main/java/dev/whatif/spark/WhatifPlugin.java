package dev.whatif.spark;

import dev.whatif.spark.internal.plugin.OnDriver;
import dev.whatif.spark.internal.plugin.OnExecutor;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;

/** Profiles an application that is started with {@code --conf spark.plugins=dev.whatif.spark.WhatifPlugin}. */
public final class WhatifPlugin implements SparkPlugin {
  @Override
  public DriverPlugin driverPlugin() {
    return new OnDriver();
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new OnExecutor();
  }
}
