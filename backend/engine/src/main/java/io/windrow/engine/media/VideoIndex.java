package io.windrow.engine.media;

import io.windrow.engine.media.container.Orientation;
import io.windrow.engine.media.container.PacketTable;
import io.windrow.engine.media.container.Slices;
import io.windrow.engine.media.container.StreamFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A video's format and the position of each of its packets. With it, reading any frame takes only a range read and a
 * decode.
 */
public final class VideoIndex {
    /** Raise it when the stored layout, or what a probe finds, changes. */
    private static final int LAYOUT = 2;

    private final StreamFormat format;
    private final double secondsPerTick;
    private final PacketTable packets;
    private final int[] packetsInDisplayOrder;
    private final int[] keyframes;
    private final Orientation flag;
    private final boolean appliesFlag;

    public VideoIndex(
            StreamFormat format, double secondsPerTick, PacketTable packets, Orientation flag, boolean appliesFlag) {
        this.flag = flag;
        this.appliesFlag = appliesFlag;
        this.format = format;
        this.secondsPerTick = secondsPerTick;
        this.packets = packets;
        this.keyframes =
                IntStream.range(0, packets.count()).filter(packets::isKeyframe).toArray();
        // A stream cut in the middle of a GOP starts with frames that no decoder shows.
        this.packetsInDisplayOrder = IntStream.range(0, packets.count())
                .filter(packet -> !packets.isHidden(packet) && keyframeFor(packet) >= 0)
                .boxed()
                .sorted(Comparator.comparingLong(packets::ticks))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    public VideoCodec codec() {
        return format.codec();
    }

    /** The size of the frames as they are served, after any rotation. */
    public FrameSize size() {
        return orientation().turn(format.size());
    }

    /** Whether the video has a rotation flag that is not applied, because it has no {@link UprightMark}. */
    public boolean ignoresRotation() {
        return !flag.equals(orientation());
    }

    /** The index that the video has once it is stored with an {@link UprightMark}. */
    public VideoIndex upright() {
        return new VideoIndex(format, secondsPerTick, packets, flag, true);
    }

    public Orientation orientation() {
        return appliesFlag ? flag : Orientation.AS_STORED;
    }

    public int frameCount() {
        return packetsInDisplayOrder.length;
    }

    /** When a frame is shown, in seconds after the first frame. */
    public double seconds(int ordinal) {
        return (packets.ticks(packetOf(ordinal)) - packets.ticks(packetOf(0))) * secondsPerTick;
    }

    /** The frame shown closest to a time; of two as close, the earlier. */
    public int nearestFrame(double seconds) {
        int low = 0;
        int high = frameCount() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (seconds <= (seconds(middle) + seconds(middle + 1)) / 2) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** A frame's encoded bytes, without the headers that copying it to another file may add or remove. */
    public byte[] codedPicture(MediaSource.Reader video, int ordinal) throws IOException {
        byte[] packet = new byte[packets.size(packetOf(ordinal))];
        video.readFully(packets.offset(packetOf(ordinal)), packet, 0, packet.length);
        return Slices.of(packet, format);
    }

    public StreamFormat format() {
        return format;
    }

    public PacketTable packets() {
        return packets;
    }

    public int packetOf(int ordinal) {
        return packetsInDisplayOrder[ordinal];
    }

    /**
     * The packet to start decoding at, or -1. In an open GOP the frames shown just before a keyframe
     * are stored after it, and need the GOP before.
     */
    public int keyframeFor(int packet) {
        int found = Arrays.binarySearch(keyframes, packet);
        int at = found >= 0 ? found : -found - 2;
        while (at >= 0 && packets.ticks(keyframes[at]) > packets.ticks(packet)) {
            at--;
        }
        return at < 0 ? -1 : keyframes[at];
    }

    public int keyframeOf(int ordinal) {
        return keyframeFor(packetOf(ordinal));
    }

    public int heapBytes() {
        return 512 + format.extradata().remaining() + packets.count() * (PacketTable.BYTES_PER_PACKET + 8);
    }

    public byte[] toBytes() {
        byte[] extradata = format.extradataBytes();
        ByteBuffer output = ByteBuffer.allocate(
                11 * Integer.BYTES + Double.BYTES + extradata.length + packets.count() * PacketTable.BYTES_PER_PACKET);
        output.putInt(0).putInt(LAYOUT).putInt(codecNumber(format.codec()));
        output.putInt(format.size().height()).putInt(format.size().width());
        output.putInt(flag.bits()).putInt(appliesFlag ? 1 : 0);
        output.putInt(format.colourRange()).putInt(format.colourMatrix()).putInt(format.reorderDepth());
        output.putInt(extradata.length).put(extradata).putDouble(secondsPerTick);
        packets.write(output);
        return output.putInt(0, checksum(output.array())).array();
    }

    /** Reads what {@link #toBytes} wrote. Null if the bytes are damaged or have another layout number. */
    public static @Nullable VideoIndex fromBytes(byte[] bytes) {
        ByteBuffer input = ByteBuffer.wrap(bytes);
        if (bytes.length < 2 * Integer.BYTES || input.getInt() != checksum(bytes) || input.getInt() != LAYOUT) {
            return null;
        }
        int codecNumber = input.getInt();
        VideoCodec codec = Arrays.stream(VideoCodec.values())
                .filter(each -> codecNumber(each) == codecNumber)
                .findAny()
                .orElse(null);
        if (codec == null) {
            return null;
        }
        FrameSize size = new FrameSize(input.getInt(), input.getInt());
        Orientation flag = Orientation.ofBits(input.getInt());
        boolean appliesFlag = input.getInt() != 0;
        int range = input.getInt();
        int matrix = input.getInt();
        int reorderDepth = input.getInt();
        byte[] extradata = new byte[input.getInt()];
        input.get(extradata);
        StreamFormat format = new StreamFormat(codec, size, range, matrix, reorderDepth, ByteBuffer.wrap(extradata));
        return new VideoIndex(format, input.getDouble(), PacketTable.read(input), flag, appliesFlag);
    }

    private static int codecNumber(VideoCodec codec) {
        return codec.name().hashCode();
    }

    private static int checksum(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
        return (int) checksum.getValue();
    }
}
