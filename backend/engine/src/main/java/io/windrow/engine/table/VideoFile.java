package io.windrow.engine.table;

import io.windrow.engine.table.storage.BlockInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.VideoFrameDescriptor;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.utils.UriReader;

/**
 * A video whose frames go into a {@code VIDEO} column. The column stores the file once,
 * however many rows point into it. It is copied when its first frame is written, so it must exist
 * until its last one is, and one path must not stand for two videos in one write.
 */
public final class VideoFile {
    private static final long NO_KEYFRAME_INDEX = -1;

    private final String uri;
    private final long length;
    private final UriReader reader;

    public VideoFile(Path file) throws IOException {
        this(file, new byte[0]);
    }

    /** Stores the file followed by {@code trailer}, such as an upright mark. */
    public VideoFile(Path file, byte[] trailer) throws IOException {
        long fileLength = Files.size(file);
        this.uri = file.toUri().toString();
        this.length = fileLength + trailer.length;
        // Opened directly, because Paimon's paths do not keep every character of a file name.
        this.reader = ignored ->
                new WithTrailer(new LocalFileIO.LocalSeekableInputStream(file.toFile()), fileLength, trailer);
    }

    /** Opens a video's bytes. */
    interface Bytes {
        SeekableInputStream open() throws IOException;
    }

    /** {@code name} tells the video from the others of one write. */
    VideoFile(String name, long length, Bytes bytes) {
        this.uri = name;
        this.length = length;
        this.reader = ignored -> bytes.open();
    }

    /** The value for the frame with this number in display order. Paimon does not check that it exists. */
    public Blob frame(int ordinal) {
        return Blob.fromDescriptor(reader, new VideoFrameDescriptor(uri, 0, length, ordinal, NO_KEYFRAME_INDEX, 0));
    }

    static final class WithTrailer extends BlockInput {
        private final SeekableInputStream file;
        private final long fileLength;
        private final byte[] trailer;
        private long position;

        WithTrailer(SeekableInputStream file, long fileLength, byte[] trailer) {
            this.file = file;
            this.fileLength = fileLength;
            this.trailer = trailer;
        }

        @Override
        public void seek(long target) throws IOException {
            file.seek(Math.min(target, fileLength));
            position = target;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = position < fileLength
                    ? file.read(into, offset, (int) Math.min(length, fileLength - position))
                    : new ByteArrayInputStream(trailer, (int) (position - fileLength), trailer.length)
                            .read(into, offset, length);
            position += Math.max(0, count);
            return count;
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
