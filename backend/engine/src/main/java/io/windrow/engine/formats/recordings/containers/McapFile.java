package io.windrow.engine.formats.recordings.containers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.streams.messages.MessageSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** Reads an MCAP file from its start. The summary at its end only repeats what comes before, and is not read. */
final class McapFile {
    static final String MAGIC = "\u0089MCAP0\r\n";

    private static final int FOOTER = 0x02;
    private static final int SCHEMA = 0x03;
    private static final int CHANNEL = 0x04;
    private static final int MESSAGE = 0x05;
    private static final int CHUNK = 0x06;
    private static final int DATA_END = 0x0F;

    private final MessageSink sink;
    private final Map<Long, Declared> schemas = new HashMap<>();
    private final Map<Long, MessageSink.Channel> channels = new HashMap<>();

    private record Declared(String type, String definition) {}

    McapFile(MessageSink sink) {
        this.sink = sink;
    }

    void read(Path file) throws IOException {
        boolean hasEnd = endsWithMagic(file);
        long start = 0;
        try (RecordInput in = RecordInput.of(file)) {
            in.part(MAGIC.length()).skipRest();
            for (int opcode = 0; opcode != DATA_END && opcode != FOOTER; ) {
                start = in.position();
                opcode = (int) in.unsigned(1);
                readRecord(opcode, in, true);
                sink.reached(in.position());
            }
        } catch (RecordInput.Unreadable e) {
            if (hasEnd) {
                throw new Damage("in the record at byte %d, %s".formatted(start, e.getMessage()));
            }
        }
        if (!hasEnd) {
            sink.cutOff();
        }
    }

    private static boolean endsWithMagic(Path file) throws IOException {
        try (InputStream end = Files.newInputStream(file)) {
            end.skipNBytes(Math.max(MAGIC.length(), Files.size(file) - MAGIC.length()));
            return new String(end.readAllBytes(), ISO_8859_1).equals(MAGIC);
        }
    }

    private void readRecord(int opcode, RecordInput in, boolean mayBeChunk) throws IOException {
        long length = in.unsigned(Long.BYTES);
        // A writer that streams a chunk fills in its lengths afterwards. Until then they are -1.
        if (opcode == 0 || (length < 0 && opcode != CHUNK)) {
            throw new RecordInput.Unreadable("its type or its length is none that MCAP has");
        }
        RecordInput body = in.part(length);
        if (opcode == MESSAGE) {
            message(body);
        } else if (opcode == SCHEMA) {
            schema(body);
        } else if (opcode == CHANNEL) {
            channel(body);
        } else if (opcode == CHUNK && mayBeChunk) {
            chunk(body);
        }
        body.skipRest();
    }

    private void schema(RecordInput body) throws IOException {
        long id = body.unsigned(Short.BYTES);
        String type = body.text();
        String language = body.text();
        byte[] definition = body.prefixed();
        schemas.put(
                id,
                new Declared(
                        type,
                        switch (language) {
                            // An empty text counts as no definition. In ROS 1 it is always that of a type with no
                            // members.
                            case "ros1msg" -> new String(definition, UTF_8) + "\n";
                            case "ros2msg" -> new String(definition, UTF_8);
                            case "protobuf" -> Base64.getEncoder().encodeToString(definition);
                            default -> "";
                        }));
    }

    private void channel(RecordInput body) throws IOException {
        long id = body.unsigned(Short.BYTES);
        Declared schema = schemas.getOrDefault(body.unsigned(Short.BYTES), new Declared("", ""));
        channels.put(
                id,
                new MessageSink.Channel(
                        body.text(), new MessageSchema(schema.type(), body.text(), schema.definition())));
    }

    private void message(RecordInput body) throws IOException {
        long id = body.unsigned(Short.BYTES);
        var unusedSequence = body.unsigned(Integer.BYTES);
        long logTime = body.unsigned(Long.BYTES);
        var unusedPublishTime = body.unsigned(Long.BYTES);
        MessageSink.Channel channel = channels.get(id);
        if (channel == null) {
            throw new RecordInput.Unreadable("a message is of channel %d, which was never declared".formatted(id));
        }
        sink.accept(channel, logTime, body.bytes(body.left()));
    }

    private void chunk(RecordInput body) throws IOException {
        body.part(2L * Long.BYTES).skipRest();
        long size = body.unsigned(Long.BYTES);
        long checksum = body.unsigned(Integer.BYTES);
        String compression = body.text();
        CRC32 found = new CRC32();
        try (InputStream unpacked = body.part(body.unsigned(Long.BYTES)).unpacked(compression)) {
            RecordInput records =
                    new RecordInput(checksum == 0 ? unpacked : new CheckedInputStream(unpacked, found), Long.MAX_VALUE);
            for (int opcode = records.read(); opcode >= 0; opcode = records.read()) {
                readRecord(opcode, records, false);
            }
            if (records.position() != size) {
                throw new RecordInput.Unreadable("a chunk has %d bytes, and says that it has %s"
                        .formatted(records.position(), Long.toUnsignedString(size)));
            }
        }
        if (checksum != 0 && checksum != found.getValue()) {
            throw new Damage("a chunk does not have its checksum, so its bytes have changed since they were recorded");
        }
    }
}
