package io.windrow.engine.media;

import java.io.IOException;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;

/** Records what is read from a source, and lets a test step in before each read. */
final class WatchedSource implements MediaSource {
    final BitSet bytesRead = new BitSet();
    final AtomicInteger openReaders = new AtomicInteger();
    volatile Hook beforeRead = () -> {};

    private final MediaSource source;

    interface Hook {
        void run() throws IOException;
    }

    WatchedSource(MediaSource source) {
        this.source = source;
    }

    @Override
    public String key() {
        return source.key();
    }

    @Override
    public long length() {
        return source.length();
    }

    @Override
    public Reader open() throws IOException {
        Reader reader = source.open();
        openReaders.incrementAndGet();
        return new Reader() {
            @Override
            public void readFully(long position, byte[] into, int offset, int length) throws IOException {
                beforeRead.run();
                synchronized (bytesRead) {
                    bytesRead.set((int) position, (int) position + length);
                }
                reader.readFully(position, into, offset, length);
            }

            @Override
            public void close() throws IOException {
                openReaders.decrementAndGet();
                reader.close();
            }
        };
    }
}
