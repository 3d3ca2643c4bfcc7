package io.windrow.engine.media.cache;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * One file of the frame cache, cut into equal slots. Frames are read through a mapping but written with
 * system calls: on a full disk those fail with an exception, where a write to a mapping would crash.
 */
final class FrameSegment {
    private static final int TOUCH_BYTES = 1 << 18;

    private final int number;
    private final FileChannel file;
    private final ByteBuffer mapping;
    private int slotBytes;
    /** How many threads are writing a frame here. The cache's lock guards it. */
    int writers;

    FrameSegment(Path folder, int number, int bytes) throws IOException {
        this.number = number;
        this.file = FileChannel.open(
                path(folder, number), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try {
            this.mapping = file.map(FileChannel.MapMode.READ_ONLY, 0, bytes);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    static Path path(Path folder, int number) {
        return folder.resolve("segment-" + number);
    }

    int number() {
        return number;
    }

    int slotBytes() {
        return slotBytes;
    }

    int slots() {
        return mapping.capacity() / slotBytes;
    }

    /** Sets the size of the slots. No slot may be in use. */
    void cut(int slotBytes) {
        this.slotBytes = slotBytes;
    }

    void write(int slot, ByteBuffer pixels) throws IOException {
        for (long position = (long) slot * slotBytes; pixels.hasRemaining(); ) {
            position += file.write(pixels, position);
        }
    }

    /** Reads the whole file so that the kernel allocates its pages now. Nothing is written to the disk. */
    void touch() throws IOException {
        ByteBuffer nothing = ByteBuffer.allocate(TOUCH_BYTES);
        for (long position = 0; position < mapping.capacity(); position += TOUCH_BYTES) {
            file.read(nothing.clear(), position);
        }
    }

    ByteBuffer read(int slot, int length) {
        return mapping.slice(slot * slotBytes, length);
    }

    /** A deleted file keeps its blocks for as long as it is mapped, so they are given back first. No slot may be in use. */
    void emptyAndClose() throws IOException {
        try (file) {
            file.truncate(0);
        }
    }

    void syncAndClose() throws IOException {
        try (file) {
            file.force(true);
        }
    }
}
