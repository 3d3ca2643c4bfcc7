package io.windrow.engine.media.container;

import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FORCE;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_SIZE;
import static org.bytedeco.ffmpeg.global.avformat.avio_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avio_context_free;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EXIT;
import static org.bytedeco.ffmpeg.global.avutil.av_free;

import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import java.io.IOException;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.Read_packet_Pointer_BytePointer_int;
import org.bytedeco.ffmpeg.avformat.Seek_Pointer_long_int;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/**
 * Feeds a demuxer from a reader. The demuxer reports a packet's presentation time only as it reads the
 * packet, so an mp4's payloads are served as zeros and never fetched.
 */
final class DemuxerInput implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int SEEK_SET = 0;
    private static final int SEEK_CUR = 1;

    private final MediaSource.Reader reader;
    private final long length;
    private final Mp4Payloads skipped;
    private final byte[] transfer = new byte[BUFFER_BYTES];
    private final Read readCallback = new Read();
    private final Seek seekCallback = new Seek();
    private final AVIOContext context;
    private long cursor;

    DemuxerInput(MediaSource.Reader reader, long length, Mp4Payloads skipped) {
        this.reader = reader;
        this.length = length;
        this.skipped = skipped;
        this.context = Ffmpeg.allocated(avio_alloc_context(
                Ffmpeg.allocate(BUFFER_BYTES), BUFFER_BYTES, 0, null, readCallback, null, seekCallback));
    }

    AVIOContext context() {
        return context;
    }

    @Override
    public void close() {
        av_free(context.buffer());
        avio_context_free(context);
        readCallback.close();
        seekCallback.close();
    }

    private final class Read extends Read_packet_Pointer_BytePointer_int {
        @Override
        public int call(Pointer opaque, BytePointer into, int wanted) {
            if (cursor >= length) {
                return AVERROR_EOF;
            }
            int count = (int) Math.min(skipped.payloadFrom(cursor), wanted);
            if (count > 0) {
                Pointer.memset(into, 0, count);
            } else {
                long available = Math.min(length - cursor, skipped.distanceToPayload(cursor));
                count = (int) Math.min(available, Math.min(wanted, transfer.length));
                try {
                    reader.readFully(cursor, transfer, 0, count);
                } catch (IOException e) {
                    return AVERROR_EXIT;
                }
                into.put(transfer, 0, count);
            }
            cursor += count;
            return count;
        }
    }

    private final class Seek extends Seek_Pointer_long_int {
        @Override
        public long call(Pointer opaque, long offset, int whence) {
            int mode = whence & ~AVSEEK_FORCE;
            if (mode == AVSEEK_SIZE) {
                return length;
            }
            long target = offset + (mode == SEEK_SET ? 0 : mode == SEEK_CUR ? cursor : length);
            if (target < 0) {
                return -1;
            }
            cursor = target;
            return target;
        }
    }
}
