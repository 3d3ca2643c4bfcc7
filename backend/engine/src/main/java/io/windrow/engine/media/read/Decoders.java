package io.windrow.engine.media.read;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.VideoIndex;
import io.windrow.engine.media.container.ImageHeader;
import io.windrow.engine.media.container.Orientation;
import io.windrow.engine.media.container.StreamFormat;
import io.windrow.engine.media.container.TiffHeader;
import io.windrow.engine.media.decode.Dav1dLibrary;
import io.windrow.engine.media.decode.DepthPlane;
import io.windrow.engine.media.decode.FfmpegDecoder;
import io.windrow.engine.media.decode.GopDecoding;
import io.windrow.engine.media.decode.RgbConverter;
import io.windrow.engine.media.decode.VideoDecoder;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import io.windrow.engine.media.ffmpeg.IdlePool;
import io.windrow.engine.media.ffmpeg.NativeBuffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/** Fills slots with pixels, on the calling thread, with decoders and converters that all threads share. */
public final class Decoders implements AutoCloseable {
    /** Idle decoders kept for each thread. It is enough for a robot whose cameras differ in format. */
    private static final int IDLE_PER_THREAD = 6;

    private static final int MAX_IMAGE_BYTES = 1 << 29;

    private final @Nullable Dav1dLibrary dav1d;
    private final IdlePool<StreamFormat, VideoDecoder> idleDecoders;
    private final IdlePool<RgbConverter.Kind, RgbConverter> idleConverters;
    private final AtomicInteger openDecoders = new AtomicInteger();
    private final LongAdder framesDecoded = new LongAdder();
    private final LongAdder gopsDecoded = new LongAdder();
    private final LongAdder nanos = new LongAdder();

    public Decoders(int threads, @Nullable Dav1dLibrary dav1d) {
        this.dav1d = dav1d;
        long capacity = (long) threads * IDLE_PER_THREAD;
        this.idleDecoders = new IdlePool<>(capacity, format -> 1, this::destroy);
        this.idleConverters = new IdlePool<>(capacity, kind -> 1, RgbConverter::close);
    }

    /** Decodes one GOP. All the slots must belong to it. */
    void decodeGop(VideoIndex index, List<FrameSlot> slots) {
        MediaSource video = slots.get(0).frame().source();
        int keyframe = index.keyframeOf(slots.get(0).frame().ordinal());
        SortedMap<Integer, List<FrameSlot>> byPacket = slots.stream()
                .collect(Collectors.groupingBy(
                        slot -> index.packetOf(slot.frame().ordinal()), TreeMap::new, Collectors.toList()));
        int[] wanted = byPacket.keySet().stream().mapToInt(Integer::intValue).toArray();
        long start = System.nanoTime();
        try (MediaSource.Reader reader = video.open()) {
            VideoDecoder decoder = takeDecoder(index.format());
            GopDecoding decoding = new GopDecoding(index, reader, decoder, filling(byPacket, index.orientation()));
            try {
                decoding.run(keyframe, wanted);
            } catch (IOException | RuntimeException | Error e) {
                destroy(decoder);
                throw e;
            }
            idleDecoders.put(index.format(), decoder);
            framesDecoded.add(decoding.packetsDecoded());
            gopsDecoded.increment();
        } catch (BadMediaException e) {
            throw e.inVideo(video);
        } catch (IOException e) {
            throw WindrowException.from(e, "reading video '%s'".formatted(video.name()));
        } finally {
            nanos.add(System.nanoTime() - start);
        }
    }

    void decodeImage(MediaSource image, List<FrameSlot> slots) {
        long start = System.nanoTime();
        try (MediaSource.Reader reader = image.open()) {
            if (image.length() > MAX_IMAGE_BYTES) {
                throw new BadMediaException("it is larger than %d bytes. Scale it down.".formatted(MAX_IMAGE_BYTES));
            }
            byte[] bytes = new byte[(int) image.length()];
            reader.readFully(0, bytes, 0, bytes.length);
            decodeImage(bytes, slots);
            framesDecoded.increment();
        } catch (BadMediaException e) {
            throw e.inImage(image);
        } catch (IOException e) {
            throw WindrowException.from(e, "reading image '%s'".formatted(image.name()));
        } finally {
            nanos.add(System.nanoTime() - start);
        }
    }

    private void decodeImage(byte[] bytes, List<FrameSlot> slots) throws IOException {
        ImageHeader header = ImageHeader.read(MediaSource.of(bytes).open(), bytes.length);
        if (header.decoder().equals(TiffHeader.DECODER)
                && slots.stream().allMatch(slot -> slot.settings().depth() != null)) {
            DepthPlane plane = DepthPlane.ofTiff(bytes, header);
            slots.forEach(slot -> fillWithDepth(slot, plane, Orientation.AS_STORED));
            return;
        }
        AtomicBoolean filled = new AtomicBoolean();
        VideoDecoder.Output output = (packet, picture) -> {
            if (header.size().equals(new FrameSize(picture.height(), picture.width())) && !filled.getAndSet(true)) {
                fill(slots, picture, Orientation.AS_STORED);
            }
        };
        // A fresh decoder, because a used one keeps the last image's tables and palette.
        try (VideoDecoder decoder = FfmpegDecoder.forImage(header.decoder())) {
            boolean valid = decoder.decode(0, bytes, 0, bytes.length, output);
            decoder.finish(output);
            if (!valid || !filled.get()) {
                throw BadMediaException.damaged("its pixels are cut short or damaged");
            }
        }
    }

    private VideoDecoder.Output filling(Map<Integer, List<FrameSlot>> byPacket, Orientation orientation) {
        return (packet, picture) -> fill(Objects.requireNonNull(byPacket.get(packet)), picture, orientation);
    }

    private void fill(List<FrameSlot> slots, AVFrame picture, Orientation orientation) {
        FrameSize upright = orientation.turn(new FrameSize(picture.height(), picture.width()));
        for (FrameSlot slot : slots) {
            if (slot.settings().depth() != null) {
                fillWithDepth(slot, DepthPlane.of(picture), orientation);
                continue;
            }
            NativeBuffer target = slot.lease(upright);
            RgbConverter.Kind kind = RgbConverter.Kind.of(picture, orientation.beforeTurning(slot.settings(), upright));
            RgbConverter reused = idleConverters.take(kind);
            RgbConverter converter = reused != null ? reused : new RgbConverter(kind);
            try {
                converter.convert(picture, target);
            } finally {
                idleConverters.put(kind, converter);
            }
            orientation.turnPixels(target.bytes(), slot.size(), slot.settings().pixelBytes());
            slot.finish();
        }
    }

    private static void fillWithDepth(FrameSlot slot, DepthPlane plane, Orientation orientation) {
        FrameSize upright = orientation.turn(plane.size());
        ByteBuffer target = slot.lease(upright).bytes();
        plane.convert(orientation.beforeTurning(slot.settings(), upright), target);
        orientation.turnPixels(target, slot.size(), slot.settings().pixelBytes());
        slot.finish();
    }

    private VideoDecoder takeDecoder(StreamFormat format) {
        VideoDecoder decoder = idleDecoders.take(format);
        if (decoder == null) {
            decoder = VideoDecoder.open(format, dav1d);
            openDecoders.incrementAndGet();
        }
        return decoder;
    }

    private void destroy(VideoDecoder decoder) {
        decoder.close();
        openDecoders.decrementAndGet();
    }

    public long framesDecoded() {
        return framesDecoded.sum();
    }

    public Duration time() {
        return Duration.ofNanos(nanos.sum());
    }

    public long gopsDecoded() {
        return gopsDecoded.sum();
    }

    public int openDecoders() {
        return openDecoders.get();
    }

    @Override
    public void close() {
        idleDecoders.close();
        idleConverters.close();
    }
}
