package com.acme;

final class Work {
  static long steps(long state, int count) {
    for (int i = 0; i < count; i++) {
      state = state * 6364136223846793005L + (state >>> 33) + 1;
    }
    return state;
  }
}
