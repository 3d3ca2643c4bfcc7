package io.windrow.engine.media;

import java.nio.ByteBuffer;

/** The colours that depth is shown in. The scale is fixed, so pictures compare. The workbench's legend repeats it. */
public final class DepthColours {
    private static final double NEAREST_METRES = 0.1;
    private static final double FARTHEST_METRES = 10;
    private static final int[] STOPS = {0xFDE725, 0x5EC962, 0x21918C, 0x3B528B, 0x440154};

    private DepthColours() {}

    /** Appends a distance's RGB. It is black where the camera measured nothing. */
    public static void put(ByteBuffer rgb, float value, String unit) {
        double metres = unit.equals(Depth.METRES.unit()) ? value : value / 1000.0;
        double share = Math.log(metres / NEAREST_METRES) / Math.log(FARTHEST_METRES / NEAREST_METRES);
        double place = Math.max(0, Math.min(1, share)) * (STOPS.length - 1);
        int stop = Math.min(STOPS.length - 2, (int) place);
        for (int shift = 16; shift >= 0; shift -= Byte.SIZE) {
            int from = (STOPS[stop] >> shift) & 0xFF;
            int to = (STOPS[stop + 1] >> shift) & 0xFF;
            rgb.put((byte)
                    (metres > 0 && Double.isFinite(metres) ? Math.round(from + (place - stop) * (to - from)) : 0));
        }
    }
}
