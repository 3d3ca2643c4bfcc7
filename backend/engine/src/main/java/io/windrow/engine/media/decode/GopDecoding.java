package io.windrow.engine.media.decode;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.VideoIndex;
import io.windrow.engine.media.container.PacketTable;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** Decodes from a keyframe up to the last packet wanted, and no further. */
public final class GopDecoding {
    private static final int LONGEST_READ = 4 << 20;

    /** Packets of other streams lie between the video's. A gap up to this size is cheaper to read than to skip. */
    private static final int LONGEST_GAP = 64 << 10;

    private static final int MOST_RESTARTS = 8;

    private final VideoIndex index;
    private final PacketTable packets;
    private final MediaSource.Reader reader;
    private final VideoDecoder decoder;
    private final VideoDecoder.Output output;
    private final BitSet delivered = new BitSet();
    private int packetsDecoded;

    public GopDecoding(VideoIndex index, MediaSource.Reader reader, VideoDecoder decoder, VideoDecoder.Output output) {
        this.index = index;
        this.packets = index.packets();
        this.reader = reader;
        this.decoder = decoder;
        this.output = output;
    }

    /**
     * Gives each wanted packet's picture to the output once. After a failure the decoder must be closed.
     *
     * @param wanted packet numbers, ascending
     */
    public void run(int keyframe, int[] wanted) throws IOException {
        int start = keyframe;
        // With gradual refresh a "keyframe" yields pictures only some frames later, so those need an earlier one.
        for (int restarts = 0; restarts <= MOST_RESTARTS && start >= 0; restarts++) {
            decodeFrom(start, wanted);
            if (delivered.cardinality() == wanted.length) {
                return;
            }
            start = start == 0 ? -1 : index.keyframeFor(start - 1);
        }
        throw damaged(wanted[delivered.nextClearBit(0)]);
    }

    public int packetsDecoded() {
        return packetsDecoded;
    }

    private void decodeFrom(int keyframe, int[] wanted) throws IOException {
        VideoDecoder.Output checked = (packet, picture) -> accept(keyframe, wanted, packet, picture);
        int last = wanted[wanted.length - 1];
        int packet = keyframe;
        while (packet <= last) {
            int lastRead = lastOfOneRead(packet, last);
            long start = packets.offset(packet);
            byte[] bytes = new byte[(int) (end(lastRead) - start)];
            reader.readFully(start, bytes, 0, bytes.length);
            for (; packet <= lastRead; packet++) {
                packetsDecoded++;
                int offset = (int) (packets.offset(packet) - start);
                if (!decoder.decode(packet, bytes, offset, packets.size(packet), checked) && !leads(packet, keyframe)) {
                    throw damaged(packet);
                }
            }
        }
        decoder.finish(checked);
    }

    private void accept(int keyframe, int[] wanted, int packet, AVFrame picture) {
        if (packet < keyframe || packet >= packets.count() || leads(packet, keyframe)) {
            return;
        }
        // A decoder hides damage with pixels that depend on what it decoded before, so such a frame is not repeatable.
        if (picture.decode_error_flags() != 0) {
            throw damaged(packet);
        }
        int position = Arrays.binarySearch(wanted, packet);
        if (position < 0 || delivered.get(position)) {
            return;
        }
        FrameSize size = new FrameSize(picture.height(), picture.width());
        if (!size.equals(index.format().size())) {
            throw new BadMediaException(
                    "its header says %s, but the frame at byte %d is %s. Encode it again at one size."
                            .formatted(index.format().size(), packets.offset(packet), size));
        }
        delivered.set(position);
        output.accept(packet, picture);
    }

    /** Whether a packet is shown before the keyframe, and so may refer to pictures that were not decoded. */
    private boolean leads(int packet, int keyframe) {
        return packets.ticks(packet) < packets.ticks(keyframe);
    }

    private int lastOfOneRead(int first, int limit) {
        int last = first;
        while (last < limit) {
            long gap = packets.offset(last + 1) - end(last);
            if (gap < 0 || gap > LONGEST_GAP || end(last + 1) - packets.offset(first) > LONGEST_READ) {
                break;
            }
            last++;
        }
        return last;
    }

    private long end(int packet) {
        return packets.offset(packet) + packets.size(packet);
    }

    private BadMediaException damaged(int packet) {
        return BadMediaException.damaged("the frame at byte %d does not decode".formatted(packets.offset(packet)));
    }
}
