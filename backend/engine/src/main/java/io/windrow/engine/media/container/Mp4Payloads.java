package io.windrow.engine.media.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.windrow.engine.media.MediaSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds the {@code mdat} boxes of an mp4. They hold the packets' bytes, while the rest of the file describes the
 * packets.
 */
final class Mp4Payloads {
    static final Mp4Payloads NONE = new Mp4Payloads();

    private final NavigableMap<Long, Long> endByStart = new TreeMap<>();

    private Mp4Payloads() {}

    static Mp4Payloads find(MediaSource.Reader reader, long length) throws IOException {
        Mp4Payloads payloads = new Mp4Payloads();
        byte[] header = new byte[16];
        long position = 0;
        while (position + 8 <= length) {
            reader.readFully(position, header, 0, 8);
            long size = Integer.toUnsignedLong(ByteBuffer.wrap(header).getInt());
            int headerSize = 8;
            if (size == 1 && position + 16 <= length) {
                reader.readFully(position + 8, header, 8, 8);
                size = ByteBuffer.wrap(header).getLong(8);
                headerSize = 16;
            }
            if (size == 0 || size > length - position) {
                size = length - position;
            }
            if (size < headerSize) {
                break;
            }
            if (new String(header, 4, 4, ISO_8859_1).equals("mdat")) {
                payloads.endByStart.put(position + headerSize, position + size);
            }
            position += size;
        }
        return payloads;
    }

    /** How many bytes of payload start here; 0 outside of one. */
    long payloadFrom(long position) {
        Map.Entry<Long, Long> payload = endByStart.floorEntry(position);
        return payload == null ? 0 : Math.max(0, payload.getValue() - position);
    }

    long distanceToPayload(long position) {
        Long start = endByStart.higherKey(position);
        return start == null ? Long.MAX_VALUE : start - position;
    }
}
