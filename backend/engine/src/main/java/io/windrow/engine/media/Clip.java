package io.windrow.engine.media;

import io.windrow.engine.media.container.Orientation;
import io.windrow.engine.media.container.PacketTable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A run of consecutive frames of a video that can be copied without decoding. It includes the packets back to the
 * keyframe before its first frame.
 */
public final class Clip {
    private static final Set<VideoCodec> FIT_FOR_MP4 =
            Set.of(VideoCodec.H264, VideoCodec.HEVC, VideoCodec.AV1, VideoCodec.MPEG4);

    private final MediaSource source;
    private final VideoIndex index;
    private final int[] packets;
    private final long[] sortedTicks;
    private final int first;

    private Clip(MediaSource source, VideoIndex index, int first, int count) {
        this.source = source;
        this.index = index;
        this.first = first;
        PacketTable table = index.packets();
        int start = IntStream.range(first, first + count)
                .map(index::keyframeOf)
                .min()
                .orElseThrow();
        int end =
                IntStream.range(first, first + count).map(index::packetOf).max().orElseThrow();
        // Frames of an open GOP that are shown before its keyframe are left out, because they need the previous GOP.
        this.packets = IntStream.rangeClosed(start, end)
                .filter(packet -> table.ticks(packet) >= table.ticks(start))
                .toArray();
        this.sortedTicks =
                Arrays.stream(packets).mapToLong(table::ticks).sorted().toArray();
    }

    /**
     * The clip that shows exactly these pictures. Empty unless they are consecutive, unchanged frames whose packets can
     * be copied to an mp4.
     */
    public static Optional<Clip> of(List<FrameRequest> pictures, FrameReader frames) {
        FrameRef start = pictures.get(0).frame();
        boolean isRun = !start.isStill()
                && IntStream.range(0, pictures.size()).allMatch(i -> {
                    FrameRequest picture = pictures.get(i);
                    return picture.settings().equals(PixelSettings.NONE)
                            && picture.frame().ordinal() == start.ordinal() + i
                            && picture.frame()
                                    .source()
                                    .key()
                                    .equals(start.source().key());
                });
        if (!isRun) {
            return Optional.empty();
        }
        VideoIndex index = frames.index(start.source());
        int last = start.ordinal() + pictures.size() - 1;
        // A rotated video is not copied, because LeRobot's PyAV reader ignores the rotation flag.
        if (last >= index.frameCount()
                || !index.orientation().equals(Orientation.AS_STORED)
                || !FIT_FOR_MP4.contains(index.codec())
                || !index.format().extradata().hasRemaining()) {
            return Optional.empty();
        }
        Clip clip = new Clip(start.source(), index, start.ordinal(), pictures.size());
        return clip.placeOf(index.packetOf(last)) - clip.leadIn() == pictures.size() - 1
                ? Optional.of(clip)
                : Optional.empty();
    }

    public static Clip whole(MediaSource video, VideoIndex index) {
        return new Clip(video, index, 0, index.frameCount());
    }

    public VideoCodec codec() {
        return index.codec();
    }

    public FrameSize size() {
        return index.size();
    }

    /** The number of frames that a copy has, with any that are there only to decode the others. */
    public int frames() {
        return packets.length;
    }

    /** The number of extra frames that are shown before the first one asked for. */
    int leadIn() {
        return placeOf(index.packetOf(first));
    }

    /** A packet's position in the clip's display order. */
    int placeOf(int packet) {
        return Arrays.binarySearch(sortedTicks, index.packets().ticks(packet));
    }

    int[] packets() {
        return packets;
    }

    VideoIndex index() {
        return index;
    }

    MediaSource source() {
        return source;
    }
}
