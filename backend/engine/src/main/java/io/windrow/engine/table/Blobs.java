package io.windrow.engine.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.MediaSource;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.BlobDescriptor;
import org.apache.paimon.data.BlobRef;
import org.apache.paimon.data.VideoFrameDescriptor;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.UriReaderFactory;

/**
 * Reads a table's blobs. It also turns a blob into a small reference that a cache can keep, and a reference back into a
 * blob.
 */
public final class Blobs {
    private static final byte INLINE = 0;
    private static final byte IN_TABLE = 1;
    private static final byte ELSEWHERE = 2;
    private static final int HEADER_BYTES = 1 + 2 * Long.BYTES + Integer.BYTES;

    private final String location;
    private final VideoLinks links;
    /** For each short video, the link that it is, if it is one. */
    private final Cache<String, Optional<LinkedVideo>> knownLinks =
            Caffeine.newBuilder().maximumSize(1 << 16).build();

    private final UriReaderFactory readers;
    private final Function<Exception, WindrowException> explain;

    Blobs(FileStoreTable table, VideoLinks links, Function<Exception, WindrowException> explain) {
        this.links = links;
        this.location = table.location() + "/";
        this.readers = UriReaderFactory.fromFileIO(table.fileIO());
        this.explain = explain;
    }

    static boolean isPayloadFile(DataFileMeta file) {
        return file.fileName().endsWith(".blob") || file.fileName().endsWith(".video");
    }

    /**
     * Encodes where a blob is stored. The path is relative to the table, so the reference stays valid if the warehouse
     * moves.
     */
    public byte[] reference(Blob blob) {
        if (!isStored(blob)) {
            byte[] data = read(blob);
            return encode(INLINE, 0, data.length, FrameRef.STILL, data);
        }
        BlobDescriptor range = blob.toDescriptor();
        byte place = range.uri().startsWith(location) ? IN_TABLE : ELSEWHERE;
        return encode(
                place,
                range.offset(),
                range.length(),
                ordinal(range),
                path(range).getBytes(StandardCharsets.UTF_8));
    }

    public Blob restore(byte[] reference) {
        ByteBuffer header = ByteBuffer.wrap(reference);
        byte place = header.get();
        long offset = header.getLong();
        long length = header.getLong();
        int ordinal = header.getInt();
        byte[] rest = Arrays.copyOfRange(reference, HEADER_BYTES, reference.length);
        if (place == INLINE) {
            return Blob.fromData(rest);
        }
        String uri = (place == IN_TABLE ? location : "") + new String(rest, StandardCharsets.UTF_8);
        return Blob.fromDescriptor(
                file -> readers.create(file).newInputStream(file),
                ordinal == FrameRef.STILL
                        ? new BlobDescriptor(uri, offset, length)
                        : new VideoFrameDescriptor(uri, offset, length, ordinal, -1, 0));
    }

    /** The video frame or still image that a blob in a camera column points to. */
    public FrameRef frame(Blob blob) {
        if (!isStored(blob)) {
            return FrameRef.still(MediaSource.of(read(blob)));
        }
        BlobDescriptor range = blob.toDescriptor();
        Optional<LinkedVideo> linked = linkIn(range);
        linked.ifPresent(LinkedVideo::verify);
        return new FrameRef(linked.isPresent() ? linked.get() : stored(range), ordinal(range));
    }

    /** For a frame of a linked video, one that makes a writer copy that video in. Any other blob stays as it is. */
    Blob unlinked(Blob blob) {
        return isStored(blob)
                ? linkIn(blob.toDescriptor())
                        .map(video -> video.asCopy().frame(ordinal(blob.toDescriptor())))
                        .orElse(blob)
                : blob;
    }

    private Stored stored(BlobDescriptor range) {
        return new Stored(
                path(range) + ":" + range.offset() + ":" + range.length(), range.uri(), range.offset(), range.length());
    }

    private Optional<LinkedVideo> linkIn(BlobDescriptor range) {
        if (range.length() > VideoLinks.MOST_BYTES || ordinal(range) == FrameRef.STILL) {
            return Optional.empty();
        }
        Stored payload = stored(range);
        return knownLinks.get(payload.key(), key -> {
            try (MediaSource.Reader reader = payload.open()) {
                byte[] bytes = new byte[(int) range.length()];
                reader.readFully(0, bytes, 0, bytes.length);
                return links.in(bytes);
            } catch (IOException e) {
                throw explain.apply(e);
            }
        });
    }

    /** Reads the part of a stream that starts at {@code offset}, and closes the stream. */
    static MediaSource.Reader reader(SeekableInputStream stream, long offset, String name) {
        return new MediaSource.Reader() {
            @Override
            public void readFully(long position, byte[] into, int start, int count) throws IOException {
                stream.seek(offset + position);
                if (stream.readNBytes(into, start, count) < count) {
                    throw new java.io.EOFException(name + " is shorter than its table says");
                }
            }

            @Override
            public void close() throws IOException {
                stream.close();
            }
        };
    }

    public long length(Blob blob) {
        return isStored(blob) ? blob.toDescriptor().length() : read(blob).length;
    }

    public byte[] read(Blob blob) {
        try {
            return blob.toData();
        } catch (RuntimeException e) {
            throw explain.apply(e);
        }
    }

    private static boolean isStored(Blob blob) {
        return blob instanceof BlobRef && blob.toDescriptor().length() >= 0;
    }

    private String path(BlobDescriptor range) {
        return range.uri().startsWith(location) ? range.uri().substring(location.length()) : range.uri();
    }

    private static int ordinal(BlobDescriptor range) {
        return range instanceof VideoFrameDescriptor frame
                ? (int) Math.min(frame.frameIndex(), Integer.MAX_VALUE)
                : FrameRef.STILL;
    }

    private static byte[] encode(byte place, long offset, long length, int ordinal, byte[] rest) {
        return ByteBuffer.allocate(HEADER_BYTES + rest.length)
                .put(place)
                .putLong(offset)
                .putLong(length)
                .putInt(ordinal)
                .put(rest)
                .array();
    }

    /** A byte range of a file. Paimon names its files by uuid and never rewrites one, so the path is a key. */
    private final class Stored implements MediaSource {
        private final String key;
        private final String uri;
        private final long offset;
        private final long length;

        Stored(String key, String uri, long offset, long length) {
            this.key = key;
            this.uri = uri;
            this.offset = offset;
            this.length = length;
        }

        @Override
        public String key() {
            return key;
        }

        @Override
        public long length() {
            return length;
        }

        @Override
        public Reader open() {
            try {
                return reader(readers.create(uri).newInputStream(uri), offset, uri);
            } catch (IOException e) {
                throw explain.apply(e);
            }
        }
    }
}
