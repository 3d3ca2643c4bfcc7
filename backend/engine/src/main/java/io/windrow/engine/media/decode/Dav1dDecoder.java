package io.windrow.engine.media.decode;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_MPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_RGB;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GBRP;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GBRP10LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GBRP12LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY10LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY12LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY8;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P10LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P12LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV422P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV422P10LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV422P12LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV444P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV444P10LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV444P12LE;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.presets.avutil.AVERROR_EAGAIN;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import io.windrow.engine.media.container.StreamFormat;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import java.util.List;
import java.util.Objects;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.BytePointer;

/** A single-threaded dav1d decoder. The offsets are those of its structs on 64-bit machines. */
final class Dav1dDecoder implements VideoDecoder {
    /** Large enough for any of dav1d's structs. */
    private static final int STRUCT_BYTES = 512;

    private static final int SETTINGS_THREADS = 0;
    private static final int SETTINGS_FRAME_DELAY = 4;
    private static final int SETTINGS_ALL_LAYERS = 16;
    private static final int SETTINGS_SIZE_LIMIT = 20;
    private static final int SETTINGS_LOGGER = 56;
    private static final int DATA_SIZE = 8;
    private static final int DATA_TIMESTAMP = 24;
    private static final int PICTURE_PLANES = 16;
    private static final int PICTURE_STRIDES = 40;
    private static final int PICTURE_WIDTH = 56;
    private static final int PICTURE_HEIGHT = 60;
    private static final int PICTURE_LAYOUT = 64;
    private static final int PICTURE_DEPTH = 68;
    private static final int PICTURE_TIMESTAMP = 72;
    private static final int HEADER_MATRIX = 24;
    /** The container's own fields, before the sequence header. */
    private static final int EXTRADATA_PREFIX = 4;

    private static final int NO_PACKET = -1;
    private static final int TRY_AGAIN = AVERROR_EAGAIN();
    /** By dav1d's layout, then for 8, 10 and 12 bits. */
    private static final int[][] YUV_FORMATS = {
        {AV_PIX_FMT_GRAY8, AV_PIX_FMT_GRAY10LE, AV_PIX_FMT_GRAY12LE},
        {AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUV420P10LE, AV_PIX_FMT_YUV420P12LE},
        {AV_PIX_FMT_YUV422P, AV_PIX_FMT_YUV422P10LE, AV_PIX_FMT_YUV422P12LE},
        {AV_PIX_FMT_YUV444P, AV_PIX_FMT_YUV444P10LE, AV_PIX_FMT_YUV444P12LE}
    };

    private static final int[] RGB_FORMATS = {AV_PIX_FMT_GBRP, AV_PIX_FMT_GBRP10LE, AV_PIX_FMT_GBRP12LE};
    private static final int LAYOUT_444 = 3;

    private final Dav1dLibrary library;
    private final Dav1dLibrary.Functions dav1d;
    private final Memory handle = zeroed();
    private final Memory data = zeroed();
    private final Memory picture = zeroed();
    private final Pointer context;
    private final byte[] extradata;
    /** Describes dav1d's picture to swscale, and owns no pixels. */
    private final AVFrame view;

    private boolean atStart = true;

    Dav1dDecoder(Dav1dLibrary library, StreamFormat format) {
        this.library = library;
        this.dav1d = library.functions();
        this.extradata = format.extradataBytes();
        try (Memory settings = zeroed()) {
            dav1d.dav1d_default_settings(settings);
            settings.setInt(SETTINGS_THREADS, 1);
            settings.setInt(SETTINGS_FRAME_DELAY, 1);
            settings.setInt(SETTINGS_ALL_LAYERS, 0);
            settings.setInt(SETTINGS_SIZE_LIMIT, (int) Ffmpeg.MAX_PIXELS);
            settings.setLong(SETTINGS_LOGGER, 0);
            Ffmpeg.check(dav1d.dav1d_open(handle, settings), "opening dav1d");
        }
        this.context = handle.getPointer(0);
        this.view = Ffmpeg.allocated(av_frame_alloc());
    }

    private static Memory zeroed() {
        Memory struct = new Memory(STRUCT_BYTES);
        struct.clear();
        return struct;
    }

    @Override
    public boolean decode(int packet, byte[] bytes, int offset, int length, Output output) {
        // A flush forgets the sequence header, and keyframes need not repeat it.
        if (atStart && extradata.length > EXTRADATA_PREFIX) {
            send(NO_PACKET, extradata, EXTRADATA_PREFIX, extradata.length - EXTRADATA_PREFIX, output);
        }
        atStart = false;
        return length == 0 || send(packet, bytes, offset, length, output);
    }

    private boolean send(int packet, byte[] bytes, int offset, int length, Output output) {
        Objects.requireNonNull(dav1d.dav1d_data_create(data, length), "dav1d could not allocate memory")
                .write(0, bytes, offset, length);
        data.setLong(DATA_TIMESTAMP, packet);
        try {
            while (data.getLong(DATA_SIZE) > 0) {
                int status = dav1d.dav1d_send_data(context, data);
                if ((status < 0 && status != TRY_AGAIN) || !receive(output)) {
                    return false;
                }
            }
            return true;
        } finally {
            dav1d.dav1d_data_unref(data);
        }
    }

    private boolean receive(Output output) {
        int status;
        while ((status = dav1d.dav1d_get_picture(context, picture)) >= 0) {
            try {
                output.accept((int) picture.getLong(PICTURE_TIMESTAMP), describePicture());
            } finally {
                dav1d.dav1d_picture_unref(picture);
            }
        }
        return status == TRY_AGAIN;
    }

    private AVFrame describePicture() {
        Pointer header = picture.getPointer(0);
        int layout = picture.getInt(PICTURE_LAYOUT);
        int depth = (picture.getInt(PICTURE_DEPTH) - Byte.SIZE) / 2;
        int matrix = header.getInt(HEADER_MATRIX);
        view.width(picture.getInt(PICTURE_WIDTH)).height(picture.getInt(PICTURE_HEIGHT));
        view.format(layout == LAYOUT_444 && matrix == AVCOL_SPC_RGB ? RGB_FORMATS[depth] : YUV_FORMATS[layout][depth]);
        view.colorspace(matrix).color_range(library.isFullRange(header) ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG);
        for (int plane = 0; plane < 3; plane++) {
            view.data(plane, new Plane(picture.getLong(PICTURE_PLANES + (long) plane * Long.BYTES)));
            view.linesize(plane, (int) picture.getLong(PICTURE_STRIDES + (plane == 0 ? 0 : Long.BYTES)));
        }
        return view;
    }

    @Override
    public void finish(Output output) {
        receive(output);
        dav1d.dav1d_flush(context);
        atStart = true;
    }

    @Override
    public void close() {
        dav1d.dav1d_close(handle);
        av_frame_free(view);
        List.of(handle, data, picture).forEach(Memory::close);
    }

    private static final class Plane extends BytePointer {
        Plane(long at) {
            address = at;
        }
    }
}
