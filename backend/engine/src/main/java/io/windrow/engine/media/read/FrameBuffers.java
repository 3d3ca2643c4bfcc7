package io.windrow.engine.media.read;

import io.windrow.engine.media.ffmpeg.IdlePool;
import io.windrow.engine.media.ffmpeg.NativeBuffer;
import java.util.concurrent.atomic.AtomicLong;

/** Lends out buffers for decoded frames. Fresh memory costs a page fault every 4 kB, so returned ones are kept. */
public final class FrameBuffers implements AutoCloseable {
    private static final long IDLE_BYTES = 512L << 20;

    private final IdlePool<Long, NativeBuffer> idle = new IdlePool<>(IDLE_BYTES, size -> size, NativeBuffer::close);
    private final AtomicLong leasedBytes = new AtomicLong();

    NativeBuffer lease(long size) {
        NativeBuffer reused = idle.take(size);
        NativeBuffer buffer = reused != null ? reused : new NativeBuffer(size);
        leasedBytes.addAndGet(size);
        return buffer;
    }

    void release(NativeBuffer buffer) {
        leasedBytes.addAndGet(-buffer.size());
        idle.put((long) buffer.size(), buffer);
    }

    public long leasedBytes() {
        return leasedBytes.get();
    }

    @Override
    public void close() {
        idle.close();
    }
}
