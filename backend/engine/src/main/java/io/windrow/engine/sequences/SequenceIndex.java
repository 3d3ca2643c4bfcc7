package io.windrow.engine.sequences;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Digest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The index of a version, mapped from the cache. It has one entry for each sample: row id, length and piece. After the
 * entries come the scan's counts as JSON, and last the size of that JSON.
 */
final class SequenceIndex {
    /** Part of the cache key. Raise it when the layout changes. */
    static final int FORMAT = 1;

    private static final int WHOLE_BYTES = Long.BYTES + Integer.BYTES;
    private static final long MOST_BYTES = Integer.MAX_VALUE - (16 << 20);
    private static final String DIGEST = "digest";

    private final ByteBuffer bytes;
    private final int entryBytes;
    private final int count;
    private final ObjectNode counts;
    private final String digest;

    SequenceIndex(ByteBuffer bytes, boolean hasPieces) {
        this.bytes = bytes;
        this.entryBytes = entryBytes(hasPieces);
        byte[] json = new byte[bytes.getInt(bytes.limit() - Integer.BYTES)];
        int end = bytes.limit() - Integer.BYTES - json.length;
        bytes.get(end, json);
        this.count = end / entryBytes;
        this.counts = (ObjectNode) JsonMapper.shared().readTree(json);
        this.digest = counts.remove(DIGEST).asString();
    }

    private static int entryBytes(boolean hasPieces) {
        return WHOLE_BYTES + (hasPieces ? Chunking.Piece.BYTES : 0);
    }

    int count() {
        return count;
    }

    String digest() {
        return digest;
    }

    ObjectNode counts() {
        return counts.deepCopy();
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

        void finish(ObjectNode counts) throws IOException {
            byte[] json = counts.put(DIGEST, digest.hex()).toString().getBytes(UTF_8);
            out.write(json);
            out.write(entry.clear().putInt(json.length).array(), 0, Integer.BYTES);
        }
    }
}
