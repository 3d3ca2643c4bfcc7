package io.windrow.engine.media;

import java.nio.ByteBuffer;

/** Tiny square copies of pictures, for comparing them. */
public final class Thumbnails {
    private static final int SAMPLES_PER_SIDE = 8;

    private Thumbnails() {}

    /**
     * A thumbnail of {@code side} by {@code side} RGB cells, row by row. Each value is the mean of a grid of pixels,
     * from 0 to 1.
     */
    public static float[] of(ByteBuffer rgb, FrameSize size, int side) {
        int grid = side * SAMPLES_PER_SIDE;
        int[] sums = new int[side * side * 3];
        for (int row = 0; row < grid; row++) {
            int line = (2 * row + 1) * size.height() / (2 * grid) * size.width();
            for (int column = 0; column < grid; column++) {
                int pixel = 3 * (line + (2 * column + 1) * size.width() / (2 * grid));
                int cell = 3 * (row / SAMPLES_PER_SIDE * side + column / SAMPLES_PER_SIDE);
                for (int channel = 0; channel < 3; channel++) {
                    sums[cell + channel] += Byte.toUnsignedInt(rgb.get(pixel + channel));
                }
            }
        }
        float[] cells = new float[sums.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = sums[i] / (255f * SAMPLES_PER_SIDE * SAMPLES_PER_SIDE);
        }
        return cells;
    }
}
