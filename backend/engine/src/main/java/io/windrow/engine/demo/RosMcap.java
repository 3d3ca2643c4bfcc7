package io.windrow.engine.demo;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes ROS 2 messages to an MCAP file with no chunks and no index, which is the simplest form that the format has. */
final class RosMcap implements Closeable {
    private static final byte[] MAGIC = {(byte) 0x89, 'M', 'C', 'A', 'P', '0', '\r', '\n'};
    private static final int HEADER = 1;
    private static final int FOOTER = 2;
    private static final int SCHEMA = 3;
    private static final int CHANNEL = 4;
    private static final int MESSAGE = 5;
    private static final int DATA_END = 15;
    private static final long SECOND = 1_000_000_000;
    private static final String STAMP_TYPES = """
            ================================================================================
            MSG: std_msgs/Header
            builtin_interfaces/Time stamp
            string frame_id
            ================================================================================
            MSG: builtin_interfaces/Time
            int32 sec
            uint32 nanosec
            """;

    private final OutputStream out;
    private final List<String> topics = new ArrayList<>();

    /** A record's content, or a message in CDR. Both are little-endian, but only CDR aligns its numbers. */
    private static final class Fields {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final boolean isCdr;

        Fields(boolean isCdr) {
            this.isCdr = isCdr;
        }

        Fields number(long value, int size) {
            while (isCdr && bytes.size() % size != 0) {
                bytes.write(0);
            }
            bytes.write(
                    ByteBuffer.allocate(Long.BYTES)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putLong(value)
                            .array(),
                    0,
                    size);
            return this;
        }

        Fields counted(byte[] values) {
            return number(values.length, 4).raw(values);
        }

        Fields text(String text) {
            return counted((isCdr ? text + '\0' : text).getBytes(StandardCharsets.UTF_8));
        }

        Fields raw(byte[] values) {
            bytes.writeBytes(values);
            return this;
        }
    }

    RosMcap(Path file) throws IOException {
        out = new BufferedOutputStream(Files.newOutputStream(file));
        out.write(MAGIC);
        write(HEADER, new Fields(false).text("ros2").text("windrow"));
    }

    void jpeg(String topic, long time, byte[] picture) throws IOException {
        message(
                topic,
                "sensor_msgs/msg/CompressedImage",
                "std_msgs/Header header\nstring format\nuint8[] data\n" + STAMP_TYPES,
                time,
                stamped(time).text("jpeg").counted(picture));
    }

    void joints(String topic, long time, Joints joints) throws IOException {
        Fields message = stamped(time).number(Joints.NAMES.size(), 4);
        Joints.NAMES.forEach(message::text);
        message.number(Joints.NAMES.size(), 4);
        Arrays.stream(joints.values()).forEach(value -> message.number(Double.doubleToLongBits(value), 8));
        message(
                topic,
                "sensor_msgs/msg/JointState",
                "std_msgs/Header header\nstring[] name\nfloat64[] position\nfloat64[] velocity\nfloat64[] effort\n"
                        + STAMP_TYPES,
                time,
                message.number(0, 4).number(0, 4));
    }

    void text(String topic, long time, String text) throws IOException {
        message(topic, "std_msgs/msg/String", "string data\n", time, new Fields(true).text(text));
    }

    @Override
    public void close() throws IOException {
        try (out) {
            // Zeros say that there is no checksum and no summary.
            write(DATA_END, new Fields(false).number(0, 4));
            write(FOOTER, new Fields(false).number(0, 8).number(0, 8).number(0, 4));
            out.write(MAGIC);
        }
    }

    private static Fields stamped(long time) {
        return new Fields(true)
                .number(time / SECOND, 4)
                .number(time % SECOND, 4)
                .text("");
    }

    private void message(String topic, String type, String definition, long time, Fields message) throws IOException {
        boolean isNew = !topics.contains(topic) && topics.add(topic);
        int id = topics.indexOf(topic) + 1;
        if (isNew) {
            write(
                    SCHEMA,
                    new Fields(false).number(id, 2).text(type).text("ros2msg").text(definition));
            write(
                    CHANNEL,
                    new Fields(false)
                            .number(id, 2)
                            .number(id, 2)
                            .text(topic)
                            .text("cdr")
                            .number(0, 4));
        }
        byte[] littleEndianCdr = {0, 1, 0, 0};
        Fields head =
                new Fields(false).number(id, 2).number(0, 4).number(time, 8).number(time, 8);
        write(MESSAGE, head.raw(littleEndianCdr).raw(message.bytes.toByteArray()));
    }

    private void write(int opcode, Fields content) throws IOException {
        new Fields(false)
                .number(opcode, 1)
                .number(content.bytes.size(), 8)
                .bytes
                .writeTo(out);
        content.bytes.writeTo(out);
    }
}
