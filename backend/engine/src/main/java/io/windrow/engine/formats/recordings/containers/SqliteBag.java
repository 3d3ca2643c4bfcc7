package io.windrow.engine.formats.recordings.containers;

import io.windrow.engine.cache.ScratchFolder;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.streams.messages.MessageSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** Reads a {@code .db3} file of ROS 2, and never writes to it. */
public final class SqliteBag {
    /** A recorder that was killed leaves its last messages in a file with this after the database's name. */
    public static final String JOURNAL_SUFFIX = "-wal";

    private static final int HEADER_BYTES = 32;
    private static final int PAGE_SIZE_AT = 16;
    private static final int PAGE_COUNT_AT = 28;
    private static final String READ_ONLY = "?mode=ro&immutable=1";

    private final MessageSink sink;

    SqliteBag(MessageSink sink) {
        this.sink = sink;
    }

    /** A journal beside the file is read too, which may change both. So only a copy may have one. */
    public static void readWithJournal(Path copy, MessageSink sink) throws IOException {
        new SqliteBag(sink).read(copy, "", true);
    }

    void read(Path file) throws IOException {
        ByteBuffer header;
        try (InputStream in = Files.newInputStream(file)) {
            header = ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(HEADER_BYTES), HEADER_BYTES));
        }
        long page = header.getChar(PAGE_SIZE_AT) <= 1 ? 1 << 16 : header.getChar(PAGE_SIZE_AT);
        if (Files.size(file) % page == 0) {
            read(file, READ_ONLY, Files.size(file) < page * Integer.toUnsignedLong(header.getInt(PAGE_COUNT_AT)));
            return;
        }
        // SQLite would fill up a page that was cut with zeros, and give a message that was never sent.
        try (ScratchFolder scratch = new ScratchFolder()) {
            Path whole = scratch.file("whole.db3");
            try (InputStream in = Files.newInputStream(file);
                    OutputStream out = Files.newOutputStream(whole)) {
                IOUtils.copyLarge(in, out, 0, Files.size(file) / page * page);
            }
            read(whole, READ_ONLY, true);
        }
    }

    private void read(Path file, String settings, boolean isCut) throws IOException {
        try (Connection database = new SQLiteConfig()
                        .createConnection("jdbc:sqlite:" + file.toUri().toASCIIString() + settings);
                Statement query = database.createStatement()) {
            // Without this setting, SQLite refuses a file that is shorter than its header says.
            query.execute("PRAGMA writable_schema = " + isCut);
            Map<Long, MessageSink.Channel> topics = topics(query);
            long read = 0;
            try (ResultSet messages =
                    query.executeQuery("SELECT topic_id, timestamp, length(data), data FROM messages ORDER BY id")) {
                while (messages.next()) {
                    MessageSink.Channel channel = topics.get(messages.getLong(1));
                    if (channel == null) {
                        throw new SQLException("a message is of a topic that it does not list");
                    }
                    read += Damage.affordable((double) messages.getLong(3), "a message");
                    sink.accept(
                            channel,
                            messages.getLong(2),
                            Objects.requireNonNullElse(messages.getBytes(4), new byte[0]));
                    sink.reached(read);
                }
            }
        } catch (SQLException e) {
            if (e.getErrorCode() == SQLiteErrorCode.SQLITE_IOERR.code) {
                throw new IOException(e);
            } else if (!isCut) {
                throw Damage.of("it cannot be read as the database of a ROS 2 bag", e);
            }
        }
        if (isCut) {
            sink.cutOff();
        }
    }

    private static Map<Long, MessageSink.Channel> topics(Statement query) throws SQLException {
        Set<String> tables = new HashSet<>();
        try (ResultSet names = query.executeQuery("SELECT name FROM sqlite_master WHERE type = 'table'")) {
            while (names.next()) {
                tables.add(names.getString(1));
            }
        }
        if (!tables.containsAll(List.of("topics", "messages"))) {
            throw new SQLException("it lacks the tables 'topics' and 'messages'");
        }
        // Files from before ROS 2 Iron hold no definitions.
        String definition = tables.contains("message_definitions")
                ? "(SELECT encoded_message_definition FROM message_definitions WHERE topic_type = type AND encoding = 'ros2msg')"
                : "NULL";
        Map<Long, MessageSink.Channel> topics = new HashMap<>();
        try (ResultSet rows = query.executeQuery(
                "SELECT id, ifnull(name, ''), ifnull(type, ''), ifnull(serialization_format, ''), ifnull(%s, '') FROM topics"
                        .formatted(definition))) {
            while (rows.next()) {
                topics.put(
                        rows.getLong(1),
                        new MessageSink.Channel(
                                rows.getString(2),
                                new MessageSchema(rows.getString(3), rows.getString(4), rows.getString(5))));
            }
        }
        return topics;
    }
}
