package io.windrow.engine.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.table.storage.LinkedFile;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.io.Reader;
import java.util.HexFormat;
import org.apache.paimon.fs.ByteArraySeekableStream;
import org.apache.paimon.fs.SeekableInputStream;
import tools.jackson.databind.json.JsonMapper;

/** A video outside the table that links to it. See {@link VideoLinks}. */
public final class LinkedVideo implements MediaSource {
    private final VideoLinks links;
    private final LinkedFile file;
    private final byte[] trailer;
    private final String key;
    private volatile boolean wasAllowed;

    LinkedVideo(VideoLinks links, LinkedFile file, byte[] trailer) {
        this.links = links;
        this.file = file;
        this.trailer = trailer;
        this.key = "link:%s@%d@%s@%d".formatted(file.location(), file.bytes(), file.stamp(), trailer.length);
    }

    /** What a column stores to link to the video. {@code added} counts as the video's last bytes, as an upright mark must. */
    public VideoFile asLink(byte[] added) {
        VideoLinks.Stored stored = new VideoLinks.Stored(
                file.location(), file.bytes(), file.stamp(), HexFormat.of().formatHex(added));
        byte[] link = (VideoLinks.MARK + JsonMapper.shared().writeValueAsString(stored)).getBytes(UTF_8);
        if (link.length > VideoLinks.MOST_BYTES) {
            throw new WindrowException(
                    ErrorCode.INVALID_SOURCE,
                    "The path '%s' is too long to link to. Copy the videos instead.".formatted(Wording.brief(name())));
        }
        return new VideoFile("link:" + Digest.of(key), link.length, () -> new ByteArraySeekableStream(link));
    }

    /** What a column stores to hold the video itself. */
    VideoFile asCopy() {
        return new VideoFile("linked:" + Digest.of(key), length(), this::stream);
    }

    /** Fails if a read would. It is cheap enough for each frame, so that even cached frames are refused. */
    void verify() {
        if (!wasAllowed) {
            links.requireAllowed(file.location());
            wasAllowed = true;
        }
        file.verify();
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    public String name() {
        return file.location();
    }

    @Override
    public long length() {
        return file.bytes() + trailer.length;
    }

    @Override
    public Reader open() throws IOException {
        return Blobs.reader(stream(), 0, name());
    }

    private SeekableInputStream stream() throws IOException {
        // A symbolic link may have been put in the file's place.
        links.requireAllowed(file.location());
        return new VideoFile.WithTrailer(file.open(links.options()), file.bytes(), trailer);
    }
}
