package io.windrow.engine.sequences;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Digest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The index of a version, mapped from the cache. It has one entry for each sample: row id, length and piece. After the
 * entries come the {@link Summary} as JSON, and last the size of that JSON.
 */
final class SequenceIndex {
    /** Part of the cache key. Raise it when the layout changes. */
    static final int FORMAT = 1;

    private static final int WHOLE_BYTES = Long.BYTES + Integer.BYTES;
    private static final long MOST_BYTES = Integer.MAX_VALUE - (16 << 20);

    private final ByteBuffer bytes;
    private final int entryBytes;
    private final int count;
    private final Summary summary;

    /**
     * What a scan found besides the samples.
     *
     * @param dropped how many rows each filter dropped
     * @param splits each split's number of samples, or null without splits
     * @param digest of all entries
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Summary(List<Long> dropped, @Nullable Map<String, Long> splits, String digest) {}

    SequenceIndex(ByteBuffer bytes, boolean hasPieces) {
        this.bytes = bytes;
        this.entryBytes = entryBytes(hasPieces);
        byte[] json = new byte[bytes.getInt(bytes.limit() - Integer.BYTES)];
        int end = bytes.limit() - Integer.BYTES - json.length;
        bytes.get(end, json);
        this.count = end / entryBytes;
        this.summary = JsonMapper.shared().readValue(json, Summary.class);
    }

    private static int entryBytes(boolean hasPieces) {
        return WHOLE_BYTES + (hasPieces ? Chunking.Piece.BYTES : 0);
    }

    int count() {
        return count;
    }

    Summary summary() {
        return summary;
    }

    long rowId(long sample) {
        return bytes.getLong((int) sample * entryBytes);
    }

    int length(long sample) {
        return bytes.getInt((int) sample * entryBytes + Long.BYTES);
    }

    Chunking.Piece piece(long sample) {
        return entryBytes == WHOLE_BYTES
                ? Chunking.Piece.WHOLE
                : Chunking.Piece.at(bytes, (int) sample * entryBytes + WHOLE_BYTES);
    }

    /** Writes an index as a stream, so that the heap does not limit its size. */
    static final class Writer {
        private final OutputStream out;
        private final ByteBuffer entry;
        private final Digest digest = new Digest();
        private long written;

        Writer(OutputStream out, boolean hasPieces) {
            this.out = out;
            this.entry = ByteBuffer.allocate(entryBytes(hasPieces)).order(ByteOrder.LITTLE_ENDIAN);
        }

        void add(long rowId, int length, Chunking.Piece piece) throws IOException {
            entry.clear().putLong(rowId).putInt(length);
            if (entry.hasRemaining()) {
                piece.putInto(entry);
            }
            written += entry.capacity();
            if (written > MOST_BYTES) {
                throw new WindrowException(
                        ErrorCode.TOO_LARGE,
                        "The version has more than the %d samples that one can hold. Split it with where or limits, and join the versions in a mixture."
                                .formatted(MOST_BYTES / entry.capacity()));
            }
            digest.add(entry.array());
            out.write(entry.array());
        }

        void finish(List<Long> dropped, @Nullable Map<String, Long> splits) throws IOException {
            byte[] json = JsonMapper.shared().writeValueAsBytes(new Summary(dropped, splits, digest.hex()));
            out.write(json);
            out.write(entry.clear().putInt(json.length).array(), 0, Integer.BYTES);
        }
    }
}
