package io.windrow.engine.media.container;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MPEG4;
import static org.bytedeco.ffmpeg.global.avcodec.AV_INPUT_BUFFER_PADDING_SIZE;
import static org.bytedeco.ffmpeg.global.avcodec.av_parser_close;
import static org.bytedeco.ffmpeg.global.avcodec.av_parser_init;
import static org.bytedeco.ffmpeg.global.avcodec.av_parser_parse2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avutil.av_free;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParserContext;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;

/**
 * Reads the size of an MPEG-4 video from the codec's own header. FFmpeg's mp4 demuxer does not report one for this
 * codec.
 */
final class Mpeg4Header {
    private Mpeg4Header() {}

    static FrameSize size(byte[] header) {
        AVCodecParserContext parser = Ffmpeg.allocated(av_parser_init(AV_CODEC_ID_MPEG4));
        AVCodecContext context = avcodec_alloc_context3(null).codec_id(AV_CODEC_ID_MPEG4);
        BytePointer input = Ffmpeg.allocate((long) header.length + AV_INPUT_BUFFER_PADDING_SIZE)
                .put(header);
        try (IntPointer parsedSize = new IntPointer(1)) {
            parser.flags(AVCodecParserContext.PARSER_FLAG_COMPLETE_FRAMES);
            av_parser_parse2(parser, context, new BytePointer(), parsedSize, input, header.length, 0, 0, 0);
            return Ffmpeg.checkedSize(context.height(), context.width());
        } finally {
            av_free(input);
            avcodec_free_context(context);
            av_parser_close(parser);
        }
    }
}
