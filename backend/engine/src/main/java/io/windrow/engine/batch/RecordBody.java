package io.windrow.engine.batch;

import com.google.flatbuffers.FlatBufferBuilder;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Parallel;
import io.windrow.engine.job.Retries;
import io.windrow.engine.media.DecodedFrames;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.table.Blobs;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.paimon.data.Blob;
import org.jspecify.annotations.Nullable;

/**
 * One Arrow record batch, laid out but not yet loaded: its size is known before any frame is decoded
 * or blob read. Frames then go from the decoder's memory to the sink, never through Arrow's vectors.
 */
final class RecordBody {
    /** Heap bytes count this many times, because heap is scarcer than native memory. */
    private static final int HEAP_WEIGHT = 4;

    private static final int ALIGNMENT = 8;
    private static final int CONTINUATION = -1;

    private int rows;
    private final long maxCost;
    private final LongArrayList nodes = new LongArrayList();
    private final List<Buffer> buffers = new ArrayList<>();
    private final List<FrameRequest> frames = new ArrayList<>();
    private final List<ColumnRead> cameras = new ArrayList<>();
    private final Map<Blob, Integer> blobNumbers = new HashMap<>();
    private final List<Callable<byte[]>> blobReads = new ArrayList<>();
    private long cost;
    private @Nullable BufferCodec codec;

    /** Thrown when the rows do not fit one record batch. */
    static final class Overflow extends RuntimeException {
        private static final long serialVersionUID = 1;

        Overflow() {
            super(null, null, false, false);
        }
    }

    /** The decoded frames and the blobs that the body's buffers are written from. */
    record Payloads(DecodedFrames frames, List<byte[]> blobs) implements AutoCloseable {
        @Override
        public void close() {
            frames.close();
        }
    }

    /** Writes one buffer's bytes. */
    interface Content {
        void writeTo(ByteSink sink, Payloads payloads) throws IOException;
    }

    private record Buffer(long length, Content content) {}

    /** A cost above {@code maxCost} throws {@link Overflow}, unless there is only one row, which cannot be split. */
    RecordBody(int rows, long maxCost) {
        this.rows = rows;
        this.maxCost = maxCost;
    }

    /** For a body whose rows were not counted beforehand. */
    void setRows(int count) {
        rows = count;
    }

    /** The memory that the body takes while it is sent, in the units of the budget. */
    long cost() {
        return cost;
    }

    void chargeHeap(long bytes) {
        charge(bytes * HEAP_WEIGHT);
    }

    private void charge(long bytes) {
        cost += bytes;
        if (cost > maxCost && rows > 1) {
            throw new Overflow();
        }
    }

    /** Asks for a picture, and gives its number among the payloads. */
    int addFrame(FrameRequest request, ColumnRead camera) {
        charge(camera.frameBytes());
        cameras.add(camera);
        frames.add(request);
        return frames.size() - 1;
    }

    /** Asks for a blob's bytes, and gives their number among the payloads. */
    int addBlob(Blobs store, Blob blob, long length) {
        return blobNumbers.computeIfAbsent(blob, unused -> {
            chargeHeap(length);
            blobReads.add(() -> Retries.ofReading(() -> store.read(blob)));
            return blobReads.size() - 1;
        });
    }

    /** Starts an array: its node, and its validity buffer, which is empty when nothing is null. */
    void addArray(long length, BitSet nulls) {
        nodes.add(length);
        nodes.add(nulls.cardinality());
        if (nulls.isEmpty()) {
            addBytes(ByteBuffer.allocate(0));
        } else {
            BitSet valid = new BitSet();
            valid.set(0, (int) length);
            valid.andNot(nulls);
            addBits(valid, length);
        }
    }

    void addBits(BitSet bits, long count) {
        addBytes(ByteBuffer.wrap(Arrays.copyOf(bits.toByteArray(), (int) ((count + 7) / 8))));
    }

    void addBytes(ByteBuffer bytes) {
        addBuffer(bytes.remaining(), (sink, payloads) -> sink.write(bytes.duplicate()));
    }

    void addBuffer(long length, Content content) {
        // Many Arrow readers count a buffer's bytes in an int.
        if (length > Integer.MAX_VALUE) {
            throw new Overflow();
        }
        buffers.add(new Buffer(length, content));
    }

    /** Replaces each buffer that is not empty with its compressed form. */
    void compress(BufferCodec chosen, Payloads payloads) throws IOException {
        codec = chosen;
        List<Buffer> plain = List.copyOf(buffers);
        buffers.clear();
        for (Buffer buffer : plain) {
            ByteBuffer bytes = ByteBuffer.allocate((int) buffer.length());
            buffer.content().writeTo(bytes::put, payloads);
            addBytes(buffer.length() == 0 ? bytes : chosen.compress(bytes.array()));
        }
    }

    long length() {
        return header().remaining() + bodyLength();
    }

    Payloads load(FrameReader reader, ExecutorService blobThreads) {
        List<byte[]> blobs = Parallel.run(blobThreads, blobReads);
        DecodedFrames decoded = reader.read(frames);
        try {
            for (int i = 0; i < frames.size(); i++) {
                cameras.get(i).requireSize(decoded.size(i));
            }
        } catch (WindrowException e) {
            decoded.close();
            throw e;
        }
        return new Payloads(decoded, blobs);
    }

    void writeTo(ByteSink sink, Payloads payloads) throws IOException {
        sink.write(header());
        for (Buffer buffer : buffers) {
            buffer.content().writeTo(sink, payloads);
            sink.write(ByteBuffer.allocate((int) (aligned(buffer.length()) - buffer.length())));
        }
    }

    long bodyLength() {
        return buffers.stream().mapToLong(buffer -> aligned(buffer.length())).sum();
    }

    /** Flatbuffers are built back to front. */
    private ByteBuffer header() {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        RecordBatch.startNodesVector(builder, nodes.size() / 2);
        for (int i = nodes.size() - 2; i >= 0; i -= 2) {
            FieldNode.createFieldNode(builder, nodes.getLong(i), nodes.getLong(i + 1));
        }
        int nodeVector = builder.endVector();
        RecordBatch.startBuffersVector(builder, buffers.size());
        long offset = bodyLength();
        for (int i = buffers.size() - 1; i >= 0; i--) {
            offset -= aligned(buffers.get(i).length());
            org.apache.arrow.flatbuf.Buffer.createBuffer(
                    builder, offset, buffers.get(i).length());
        }
        int bufferVector = builder.endVector();
        int compression = codec == null
                ? 0
                : BodyCompression.createBodyCompression(builder, codec.flatbufferType(), BodyCompressionMethod.BUFFER);
        RecordBatch.startRecordBatch(builder);
        RecordBatch.addCompression(builder, compression);
        RecordBatch.addLength(builder, rows);
        RecordBatch.addNodes(builder, nodeVector);
        RecordBatch.addBuffers(builder, bufferVector);
        int batch = RecordBatch.endRecordBatch(builder);
        return framed(MessageSerializer.serializeMessage(
                builder, MessageHeader.RecordBatch, batch, bodyLength(), IpcOption.DEFAULT));
    }

    /** Frames a message as the IPC stream format does. An empty one ends the stream. */
    static ByteBuffer framed(ByteBuffer message) {
        int padded = (int) aligned(message.remaining());
        return ByteBuffer.allocate(2 * Integer.BYTES + padded)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(CONTINUATION)
                .putInt(padded)
                .put(message)
                .clear();
    }

    private static long aligned(long length) {
        return (length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
}
