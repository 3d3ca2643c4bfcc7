package io.windrow.engine.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.VideoFrameDescriptor;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.utils.UriReader;

/**
 * A local video whose frames go into a {@code VIDEO} column. The column stores the file once,
 * however many rows point into it. It is copied when its first frame is written, so it must exist
 * until its last one is, and one path must not stand for two videos in one write.
 */
public final class VideoFile {
    private static final long NO_KEYFRAME_INDEX = -1;

    private final String uri;
    private final long length;
    private final UriReader reader;

    public VideoFile(Path file) throws IOException {
        this.uri = file.toUri().toString();
        this.length = Files.size(file);
        // Opened directly, because Paimon's paths do not keep every character of a file name.
        this.reader = ignored -> new LocalFileIO.LocalSeekableInputStream(file.toFile());
    }

    /** The value for the frame with this number in display order. Paimon does not check that it exists. */
    public Blob frame(int ordinal) {
        return Blob.fromDescriptor(reader, new VideoFrameDescriptor(uri, 0, length, ordinal, NO_KEYFRAME_INDEX, 0));
    }
}
