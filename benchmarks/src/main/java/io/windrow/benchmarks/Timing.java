package io.windrow.benchmarks;

import java.util.Arrays;
import java.util.Locale;

/** Times pieces of work against each other. */
final class Timing {
    private static final int WARM_UPS = 2;
    private static final int ROUNDS = 5;

    /** Something to time. */
    interface Work {
        void run() throws Exception;
    }

    private Timing() {}

    /** The median time of each piece of work. They run in turns, so a slow spell of the machine affects them all. */
    static double[] medianSeconds(Work... works) throws Exception {
        double[][] seconds = new double[works.length][WARM_UPS + ROUNDS];
        for (int round = 0; round < WARM_UPS + ROUNDS; round++) {
            for (int work = 0; work < works.length; work++) {
                long start = System.nanoTime();
                works[work].run();
                seconds[work][round] = (System.nanoTime() - start) / 1e9;
            }
        }
        return Arrays.stream(seconds)
                .mapToDouble(
                        times -> Arrays.stream(times).skip(WARM_UPS).sorted().toArray()[ROUNDS / 2])
                .toArray();
    }

    static void print(String what, double value, String unit) {
        System.out.printf(Locale.ROOT, "  %-56s %,12.2f %s%n", what, value, unit);
    }

    static void printAtMost(String what, double ratio, double target) {
        print(what, ratio, "x   target: at most %s, %s".formatted(target, ratio <= target ? "met" : "MISSED"));
    }

    static void printAtLeast(String what, double ratio, double target) {
        print(what, ratio, "x   target: at least %s, %s".formatted(target, ratio >= target ? "met" : "MISSED"));
    }
}
