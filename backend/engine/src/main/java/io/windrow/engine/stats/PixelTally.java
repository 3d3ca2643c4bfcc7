package io.windrow.engine.stats;

import io.windrow.engine.media.FrameSize;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Counts how often each level of each colour channel occurs in some frames. */
final class PixelTally {
    private static final int CHANNELS = 3;
    private static final int LEVELS = 256;
    private static final double WHITE = LEVELS - 1;

    private final long[][] counts = new long[CHANNELS][LEVELS];
    private long frames;

    /** The counts of one frame. */
    static int[] histogram(ByteBuffer rgb, FrameSize size) {
        int[] histogram = new int[CHANNELS * LEVELS];
        for (int at = 0; at < size.rgbBytes(); at += CHANNELS) {
            for (int channel = 0; channel < CHANNELS; channel++) {
                histogram[channel * LEVELS + Byte.toUnsignedInt(rgb.get(at + channel))]++;
            }
        }
        return histogram;
    }

    void add(int[] histogram) {
        frames++;
        for (int i = 0; i < histogram.length; i++) {
            counts[i / LEVELS][i % LEVELS] += histogram[i];
        }
    }

    ColumnSummary summary() {
        return ColumnSummary.of(
                frames, Arrays.stream(counts).map(PixelTally::distribution).toList());
    }

    private static Distribution distribution(long[] counts) {
        long total = Arrays.stream(counts).sum();
        double mean = IntStream.range(0, LEVELS)
                        .mapToDouble(level -> level / WHITE * counts[level])
                        .sum()
                / total;
        double variance = IntStream.range(0, LEVELS)
                        .mapToDouble(level -> Math.pow(level / WHITE - mean, 2) * counts[level])
                        .sum()
                / total;
        return new Distribution(
                valueOfRank(counts, 0),
                valueOfRank(counts, Math.max(0, total - 1)),
                mean,
                Math.sqrt(variance),
                Distribution.quantiles(total, rank -> valueOfRank(counts, rank)));
    }

    private static double valueOfRank(long[] counts, long rank) {
        long reached = 0;
        for (int level = 0; level < LEVELS; level++) {
            reached += counts[level];
            if (reached > rank) {
                return level / WHITE;
            }
        }
        return Double.NaN;
    }
}
