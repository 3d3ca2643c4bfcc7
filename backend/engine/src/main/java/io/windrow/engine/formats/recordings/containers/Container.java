package io.windrow.engine.formats.recordings.containers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of file that hold messages. */
public enum Container {
    MCAP("mcap", McapFile.MAGIC),
    BAG("rosbag1", BagFile.MAGIC),
    SQLITE("rosbag2", "SQLite format 3\0");

    private static final int LONGEST_MAGIC = 16;

    private final String format;
    private final String magic;

    Container(String format, String magic) {
        this.format = format;
        this.magic = magic;
    }

    /** The format of a recording that is one such file. */
    public String format() {
        return format;
    }

    /** Reads a file's first bytes, and closes the stream. */
    public static Optional<Container> of(InputStream file) throws IOException {
        try (file) {
            String start = new String(file.readNBytes(LONGEST_MAGIC), ISO_8859_1);
            return Stream.of(values())
                    .filter(container -> start.startsWith(container.magic))
                    .findAny();
        }
    }

    /**
     * Passes on every message of a file.
     *
     * @throws Damage if the file has its end, and yet cannot be read
     */
    public void read(Path file, MessageSink sink) throws IOException {
        switch (this) {
            case MCAP -> new McapFile(sink).read(file);
            case BAG -> new BagFile(sink).read(file);
            case SQLITE -> new SqliteBag(sink).read(file);
        }
    }
}
