package io.windrow.engine.table.storage;

import java.io.IOException;
import java.io.InputStream;
import org.apache.paimon.fs.VectoredReadable;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * Reads an object in ranges of bounded size, each retried on its own. The ranges grow while the reading is sequential.
 */
final class S3Input extends BlockInput implements VectoredReadable {
    private static final int SHORTEST_RANGE = 16 << 10;
    private static final int LONGEST_RANGE = 4 << 20;
    static final int RANGE_NOT_SATISFIABLE = 416;

    private final S3Key object;
    private final @Nullable String etag;
    private volatile long length = Long.MAX_VALUE;
    private byte[] buffer = new byte[0];
    private long bufferStart = -1;
    private int buffered;
    private long position;

    S3Input(S3Key object) {
        this(object, null);
    }

    /** With an ETag, S3 refuses each read once the object has another. */
    S3Input(S3Key object, @Nullable String etag) {
        this.etag = etag;
        this.object = object;
    }

    @Override
    public void seek(long to) {
        position = to;
    }

    @Override
    public long skip(long count) {
        position += Math.max(0, count);
        return Math.max(0, count);
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public int read(byte[] into, int offset, int count) throws IOException {
        if (count == 0) {
            return 0;
        }
        if ((position < bufferStart || position >= bufferStart + buffered) && !fill(count)) {
            return -1;
        }
        int start = (int) (position - bufferStart);
        int copied = Math.min(count, buffered - start);
        System.arraycopy(buffer, start, into, offset, copied);
        position += copied;
        return copied;
    }

    private boolean fill(int wanted) throws IOException {
        int guess = position == bufferStart + buffered ? 4 * buffered : SHORTEST_RANGE;
        int size = Math.min(LONGEST_RANGE, Math.max(wanted, Math.max(SHORTEST_RANGE, guess)));
        if (buffer.length < size) {
            buffer = new byte[size];
        }
        bufferStart = position;
        // Emptied first, so that a failed read leaves nothing to serve.
        buffered = 0;
        buffered = Math.max(0, pread(position, buffer, 0, size));
        return buffered > 0;
    }

    @Override
    public int pread(long from, byte[] into, int offset, int count) throws IOException {
        if (count == 0 || from >= length) {
            return count == 0 ? 0 : -1;
        }
        try {
            return object.call(s3 -> s3.getObject(
                    request -> request.bucket(object.bucket())
                            .key(object.key())
                            .ifMatch(etag)
                            .range("bytes=" + from + "-" + (from + count - 1)),
                    (answer, body) -> copy(answer, body, from, into, offset, count)));
        } catch (StoreFailure e) {
            if (e.status == RANGE_NOT_SATISFIABLE && etag == null) {
                return -1;
            }
            throw e;
        }
    }

    private int copy(GetObjectResponse answer, InputStream body, long from, byte[] into, int offset, int count) {
        try {
            String range = answer.contentRange();
            if (range == null) {
                // The store ignored the range and sent the whole object.
                length = answer.contentLength();
                body.skipNBytes(Math.min(from, length));
            } else {
                length = Long.parseLong(range.substring(range.indexOf('/') + 1));
            }
            int expected = (int) Math.min(count, length - from);
            if (expected > 0 && body.readNBytes(into, offset, expected) < expected) {
                throw new IOException("the answer was cut short");
            }
            return expected > 0 ? expected : -1;
        } catch (IOException e) {
            throw RetryableException.create(e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        buffer = new byte[0];
        buffered = 0;
    }
}
