package dev.whatif.runtime.internal.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Mode;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Survey.Share;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.context.Context;
import dev.whatif.runtime.internal.program.ClassOutline;
import dev.whatif.runtime.internal.program.SourceMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TallyTest {
  private static final String HOOKS = WhatifHooks.class.getName();
  private static final Frame TOTAL = new Frame("shop.Cart", "total", 42);
  private static final Frame MAIN = new Frame("shop.Main", "main", 7);
  private static final Frame SORT = new Frame("java.util.Arrays", "sort", 100);
  private static final Target TOTAL_LINE = new Target("shop.Cart", "total", 42);

  private final Tally tally = new Tally(name -> name.startsWith("shop."), Map.of(), Mode.LINE);

  @Test
  void chargesTheInnermostFrameInScopeAndDrainsOnce() {
    tally.addCpu(List.of(MAIN), 1);
    tally.addCpu(List.of(SORT, TOTAL, MAIN), 5);
    tally.addCpu(List.of(new Frame("shop.Jni", "hash", Frame.NATIVE), TOTAL, MAIN), 2);
    tally.addCpu(List.of(SORT), 10);
    Target main = new Target("shop.Main", "main", 7);
    assertThat(tally.drain("r", 99)).isEqualTo(new Survey("r", 99, 18,
        List.of(new Share(TOTAL_LINE, 7, 0, List.of(), List.of(new Survey.Caller(main, 7))), new Share(main, 1, 0))));
    assertThat(tally.drain("r", 1)).isEqualTo(new Survey("r", 1, 0, List.of()));
  }

  @Test
  void keepsTheCommonestCallersAndLooksPastRecursion() {
    for (int line = 1; line <= 5; line++) {
      tally.addCpu(List.of(TOTAL, new Frame("shop.Cart", "total", 44), SORT, new Frame("shop.Main", "main", line)), line);
    }
    assertThat(tally.drain("r", 1).shares().get(0).callers()).extracting(caller -> caller.calls().get(0) + "=" + caller.nanos())
        .containsExactly("shop.Main:5=5", "shop.Main:4=4", "shop.Main:3=3");
  }

  @Test
  void methodsAreTargetsInMethodModeAndWithoutLineNumbers() {
    Tally methods = new Tally(name -> true, Map.of(), Mode.METHOD);
    methods.addCpu(List.of(TOTAL), 1);
    assertThat(methods.drain("r", 1).shares()).extracting(Share::target).containsExactly(new Target("shop.Cart", "total", 0));
    tally.addCpu(List.of(new Frame("shop.Bare", "work", -1), MAIN), 1);
    assertThat(tally.drain("r", 1).shares()).extracting(Share::target).containsExactly(new Target("shop.Bare", "work", 0));
    assertThat(tally.classesWithoutLines()).containsExactly("shop.Bare");
  }

  @Test
  void dropsItsOwnCpuTimeButNotTheProgramsSleepsAndWaits() {
    tally.addCpu(List.of(SORT, new Frame(Tally.class.getName(), "addWait", 1), TOTAL), 100);
    tally.addCpu(List.of(new Frame(HOOKS, "sync", 1), TOTAL), 100);
    tally.addCpu(List.of(new Frame("java.lang.Thread", "sleep", 1), TOTAL), 3);
    tally.addWait(new StackTraceElement[] {
        new StackTraceElement(HOOKS, "afterWait", null, 1), new StackTraceElement("shop.Cart", "total", null, 42)}, 8,
        Context.NONE);
    assertThat(tally.drain("r", 1)).isEqualTo(new Survey("r", 1, 3, List.of(new Share(TOTAL_LINE, 3, 8))));
  }

  @Test
  void remembersCallbacksAcrossDrains() {
    tally.addCpu(List.of(new Frame("shop.Item", "weigh", 3), SORT, TOTAL, MAIN), 1);
    tally.addCpu(List.of(new Frame("shop.Cart", "lambda$total$0", 40), TOTAL, MAIN), 1);
    tally.addCpu(List.of(new Frame("shop.Item", "price", 9), TOTAL, MAIN), 1);
    tally.drain("r", 1);
    assertThat(tally.callbacksOf(TOTAL_LINE))
        .containsExactlyInAnyOrder(new Target("shop.Item", "weigh", 0), new Target("shop.Cart", "lambda$total$0", 0));
    assertThat(tally.callbacksOf(new Target("shop.Main", "main", 7))).isEmpty();
  }

  @Test
  void aDirectCalleeIsACallbackUnlessItsCallerNamesItInScopeAndNothingRefersToIt() {
    SourceMap sources = SourceMap.of("shop.Cart", "Cart.java");
    Tally outlined = new Tally(name -> name.startsWith("shop."), Map.of(
        "shop.Cart", new ClassOutline(sources, Set.of(), Set.of(), Set.of("get", "price"), Set.of()),
        "shop.Main", new ClassOutline(sources, Set.of(), Set.of(), Set.of(), Set.of("price"))), Mode.LINE);
    for (String callee : List.of("get", "price", "weigh")) {
      outlined.addCpu(List.of(new Frame("shop.Item", callee, 3), TOTAL), 1);
    }
    assertThat(outlined.callbacksOf(TOTAL_LINE)).extracting(Target::method).containsExactlyInAnyOrder("price", "weigh");
  }

  @ParameterizedTest
  @CsvSource({"core.clj,42,shop.Cart:42", "core.clj,43,shop.Cart$fn:43", "Cart.java,42,shop.Cart$fn:42"})
  void onlyAScriptsClosureIsPartOfTheLineThatItIsWrittenOn(String file, int line, String charged) {
    Map<String, ClassOutline> outlines = new HashMap<>();
    for (String name : List.of("shop.Cart", "shop.Cart$fn")) {
      outlines.put(name, new ClassOutline(SourceMap.of(name, file), Set.of(), Set.of(), Set.of(), Set.of()));
    }
    Tally outlined = new Tally(outlines::containsKey, outlines, Mode.LINE);
    outlined.addCpu(List.of(new Frame("shop.Cart$fn", "invoke", line), SORT, TOTAL), 1);
    assertThat(outlined.drain("r", 1).shares().get(0).target()).hasToString(charged);
    assertThat(outlined.callbacksOf(TOTAL_LINE).isEmpty()).isEqualTo(charged.equals(TOTAL_LINE.toString()));
  }

  @Test
  void namesThePackagesThatAScopeCouldHold() {
    tally.addCpu(List.of(new Frame("io.netty.Loop", "run", 1)), 1);
    tally.addCpu(List.of(SORT, new Frame("org.h2.index.Tree", "find", 1)), 5);
    assertThat(tally.busiestPackages()).containsExactly("org.h2.index", "io.netty");
  }

  @Test
  void staysBounded() {
    for (int i = 0; i < Tally.MAX_KEYS + 100; i++) {
      tally.addCpu(List.of(new Frame("shop.Generated" + i, "run", 1), TOTAL), 1);
    }
    assertThat(tally.drain("r", 1).shares()).hasSize(Tally.MAX_KEYS);
    assertThat(tally.callbacksOf(TOTAL_LINE)).hasSize(Callbacks.MAX_PAIRS);
    assertThat(tally.dropped()).isEqualTo(100);
  }
}
