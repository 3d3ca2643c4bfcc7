package io.windrow.engine.media.ffmpeg;

import static org.bytedeco.ffmpeg.global.avutil.av_free;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.BytePointer;

/** Memory outside the heap and outside the JVM's limit on direct buffers. It is freed when closed, not by the collector. */
public final class NativeBuffer implements AutoCloseable {
    /** swscale reads and writes a little past the last row. */
    private static final int SLACK = 256;

    private final BytePointer pointer;
    private final ByteBuffer bytes;

    public NativeBuffer(long size) {
        pointer = Ffmpeg.allocate(size + SLACK);
        bytes = pointer.asByteBuffer().slice(0, Math.toIntExact(size));
    }

    public BytePointer pointerAt(int offset) {
        return offset == 0 ? pointer : pointer.getPointer(offset);
    }

    /** The buffer is shared, so use absolute positions or a duplicate. */
    public ByteBuffer bytes() {
        return bytes;
    }

    public int size() {
        return bytes.capacity();
    }

    @Override
    public void close() {
        av_free(pointer);
    }
}
