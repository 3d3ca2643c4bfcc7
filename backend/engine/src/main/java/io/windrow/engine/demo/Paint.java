package io.windrow.engine.demo;

/**
 * A surface: its colour in linear light, and how it shines.
 *
 * @param ruled whether it has the grid of a cutting mat
 */
record Paint(double red, double green, double blue, double gloss, boolean ruled) {
    static Paint of(int rgb, double gloss) {
        return new Paint(linear(rgb >> 16), linear(rgb >> 8), linear(rgb), gloss, false);
    }

    Paint withGrid() {
        return new Paint(red, green, blue, gloss, true);
    }

    /** Squaring stands in for the sRGB curve; the renderer takes the root. */
    private static double linear(int channel) {
        double level = (channel & 0xFF) / 255.0;
        return level * level;
    }
}
