package io.windrow.engine.media.container;

import io.windrow.engine.media.VideoCodec;
import java.io.ByteArrayOutputStream;

/**
 * Extracts the picture data from an H.264 or HEVC packet. It drops the parameter sets, which joining videos repeats
 * before each keyframe.
 */
public final class Slices {
    private Slices() {}

    /**
     * The packet's picture data. A packet of another codec, or one not made of length-prefixed units, is returned
     * whole.
     */
    public static byte[] of(byte[] packet, StreamFormat format) {
        boolean isH264 = format.codec() == VideoCodec.H264;
        int lengthSizeAt = isH264 ? 4 : 21;
        if (!(isH264 || format.codec() == VideoCodec.HEVC) || format.extradata().remaining() <= lengthSizeAt) {
            return packet;
        }
        int lengthSize = (format.extradata().get(lengthSizeAt) & 3) + 1;
        ByteArrayOutputStream slices = new ByteArrayOutputStream(packet.length);
        int position = 0;
        while (position + lengthSize < packet.length) {
            long length = 0;
            for (int i = 0; i < lengthSize; i++) {
                length = (length << 8) | Byte.toUnsignedInt(packet[position++]);
            }
            if (length > packet.length - position) {
                return packet;
            }
            boolean isSlice = isH264 ? (packet[position] & 0x1F) <= 5 : ((packet[position] >> 1) & 0x3F) <= 31;
            if (isSlice) {
                slices.write(packet, position, (int) length);
            }
            position += (int) length;
        }
        return slices.toByteArray();
    }
}
