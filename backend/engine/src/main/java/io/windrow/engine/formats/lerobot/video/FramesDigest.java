package io.windrow.engine.formats.lerobot.video;

import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.VideoIndex;
import io.windrow.engine.value.Digest;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A digest of video frames by their encoded bytes, which stay the same when episodes are joined into one file. */
public final class FramesDigest implements Closeable {
    private final Digest digest = new Digest();
    private MediaSource.@Nullable Reader reader;
    private String openKey = "";

    /** Call it for each camera in order of their names, and for each of the episode's rows. */
    public void add(MediaSource video, VideoIndex index, int ordinal) throws IOException {
        if (reader == null || !openKey.equals(video.key())) {
            close();
            reader = video.open();
            openKey = video.key();
        }
        digest.add(index.codedPicture(reader, ordinal));
    }

    public String hex() {
        return digest.hex();
    }

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
    }
}
