package io.windrow.engine.media;

import io.windrow.engine.media.container.Orientation;
import io.windrow.engine.media.container.PacketTable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Consecutive frames of a video, with the packets that they need, from the keyframe before them on. */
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
        // What an open GOP shows before its keyframe needs the GOP before.
        this.packets = IntStream.rangeClosed(start, end)
                .filter(packet -> table.ticks(packet) >= table.ticks(start))
                .toArray();
        this.sortedTicks =
                Arrays.stream(packets).mapToLong(table::ticks).sorted().toArray();
    }

    /** Empty unless these pictures are just what copying some packets to an mp4 would show. */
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
        // A turned video is not copied with its flag, since LeRobot's PyAV reader ignores that.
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

    /** How many frames are shown before the first that was asked for. */
    int leadIn() {
        return placeOf(index.packetOf(first));
    }

    /** Where a packet is shown among the clip's. */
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
