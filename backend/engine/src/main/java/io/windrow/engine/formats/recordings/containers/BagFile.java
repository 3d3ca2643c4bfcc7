package io.windrow.engine.formats.recordings.containers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.streams.messages.MessageSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ArrayUtils;

/** Reads a ROS 1 bag of version 2.0 from its start, up to its index. */
final class BagFile {
    static final String MAGIC = "#ROSBAG V2.0\n";

    private static final int MESSAGE = 2;
    private static final int CHUNK = 5;
    private static final int CONNECTION = 7;

    private final MessageSink sink;
    private final Map<Long, MessageSink.Channel> connections = new HashMap<>();
    private boolean hasEnd;

    /** A record's header, or a connection's: values by name. */
    private record Fields(Map<String, byte[]> values) {
        static Fields of(byte[] header) throws IOException {
            Map<String, byte[]> values = new HashMap<>();
            for (RecordInput in = RecordInput.of(header); in.left() > 0; ) {
                byte[] field = in.prefixed();
                int equals = Math.max(0, ArrayUtils.indexOf(field, (byte) '='));
                values.put(new String(field, 0, equals, UTF_8), ArrayUtils.subarray(field, equals + 1, field.length));
            }
            return new Fields(values);
        }

        long number(String name, int bytes) throws IOException {
            if (!values.containsKey(name)) {
                throw new RecordInput.Unreadable("a header lacks the field '%s'".formatted(name));
            }
            return RecordInput.of(values.get(name)).unsigned(bytes);
        }

        String text(String name) {
            return new String(values.getOrDefault(name, new byte[0]), UTF_8);
        }
    }

    BagFile(MessageSink sink) {
        this.sink = sink;
    }

    void read(Path file) throws IOException {
        long start = 0;
        try (RecordInput in = RecordInput.of(file)) {
            in.part(MAGIC.length()).skipRest();
            Fields header = Fields.of(in.prefixed());
            if (!header.text("encryptor").isEmpty()) {
                throw new Damage("it is encrypted, and needs 'rosbag decrypt' first");
            }
            // The recorder fills in the index's position when it closes the bag.
            long index = header.number("index_pos", Long.BYTES);
            hasEnd = index > 0 && index <= in.position() + in.left();
            in.part(in.unsigned(Integer.BYTES)).skipRest();
            for (start = in.position(); !hasEnd || start < index; start = in.position()) {
                readRecord(in, true);
                sink.reached(in.position());
            }
            if (start > index) {
                throw RecordInput.Unreadable.pastTheEnd();
            }
        } catch (RecordInput.Unreadable e) {
            if (hasEnd) {
                throw new Damage("in the record at byte %d, %s".formatted(start, e.getMessage()));
            }
            sink.cutOff();
        }
    }

    private void readRecord(RecordInput in, boolean mayBeChunk) throws IOException {
        Fields header = Fields.of(in.prefixed());
        long opcode = header.number("op", 1);
        long length = in.unsigned(Integer.BYTES);
        // The chunk that was being written when the recorder died still has a length of 0.
        boolean isOpen = opcode == CHUNK && length == 0 && !hasEnd;
        RecordInput body = in.part(isOpen ? -1 : length);
        if (opcode == MESSAGE) {
            MessageSink.Channel channel = connections.get(header.number("conn", Integer.BYTES));
            if (channel == null) {
                throw new RecordInput.Unreadable("a message is of a connection that was never declared");
            }
            long time = header.number("time", Long.BYTES);
            sink.accept(
                    channel,
                    TimeUnit.SECONDS.toNanos(time & 0xFFFFFFFFL) + (time >>> Integer.SIZE),
                    body.bytes(length));
        } else if (opcode == CONNECTION) {
            Fields connection = Fields.of(body.bytes(length));
            connections.put(
                    header.number("conn", Integer.BYTES),
                    new MessageSink.Channel(
                            header.text("topic"),
                            new MessageSchema(
                                    connection.text("type"),
                                    MessageSchema.ROS1,
                                    connection.text("message_definition") + "\n")));
        } else if (opcode == CHUNK && mayBeChunk) {
            chunk(body, header.text("compression"), isOpen ? Long.MAX_VALUE : header.number("size", Integer.BYTES));
        }
        body.skipRest();
    }

    private void chunk(RecordInput body, String compression, long size) throws IOException {
        try (InputStream unpacked = body.part(-1).unpacked(compression)) {
            RecordInput records = new RecordInput(unpacked, size);
            while (records.left() > 0) {
                readRecord(records, false);
            }
            // Reading to the end makes the decompressor compare its checksum.
            if (new RecordInput(unpacked, 1).read() >= 0) {
                throw new RecordInput.Unreadable("a chunk is longer than it says");
            }
        }
    }
}
