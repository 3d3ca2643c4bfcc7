package io.windrow.engine.media.cache;

import static org.bytedeco.ffmpeg.global.avutil.av_get_cpu_flags;
import static org.bytedeco.ffmpeg.global.swscale.swscale_version;

import io.windrow.engine.job.DiskRoom;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Manages the frame cache's files: the segments that hold pixels, and the list of frames. The list is written at a
 * clean stop and deleted at the next start. After a crash there is no list, so the segments are deleted.
 */
final class FrameCacheFolder {
    private static final Logger LOG = LoggerFactory.getLogger(FrameCacheFolder.class);
    private static final int FORMAT = 1;
    private static final long MOST_SPARE_BYTES = 2L << 30;
    private static final PixelSettings.Crop NO_CROP = new PixelSettings.Crop(0, 0, 0, 0);
    private static final FrameSize NO_RESIZE = new FrameSize(0, 0);

    private final Path folder;
    private final int segmentBytes;
    private final int maxSegments;
    private final Map<Integer, FrameSegment> segments = new HashMap<>();
    private final Deque<FrameSegment> spares = new ArrayDeque<>();

    FrameCacheFolder(Path folder, long maxBytes) {
        this.folder = folder;
        // Small enough to share out among frame sizes, and large enough to need few open files.
        this.segmentBytes = (int) Math.min(Math.min(maxBytes / 16, 1 << 30), Math.max(64 << 20, maxBytes / 512));
        this.maxSegments = segmentBytes == 0 ? 0 : (int) (maxBytes / segmentBytes);
    }

    int segmentBytes() {
        return segmentBytes;
    }

    /**
     * Whether another segment fits. The database and the warehouse may share the disk, so a twentieth of it, at most 2
     * GiB, is left free.
     */
    boolean canGrow() {
        if (segments.size() - spares.size() >= maxSegments) {
            return false;
        }
        File disk = folder.toFile();
        return (disk.isDirectory() || disk.mkdirs())
                && DiskRoom.forCaches(disk) > segmentBytes
                && disk.getUsableSpace() > segmentBytes + Math.min(MOST_SPARE_BYTES, disk.getTotalSpace() / 20);
    }

    FrameSegment grow() throws IOException {
        return spares.isEmpty() ? newSegment() : spares.removeFirst();
    }

    /**
     * Adds a spare segment for {@link #grow} to hand out later. Returns null if all segments together already hold
     * {@code totalBytes}, if the spares hold {@code spareBytes}, or if there is no room.
     */
    @Nullable
    FrameSegment addSpare(long totalBytes, long spareBytes) throws IOException {
        if ((long) segments.size() * segmentBytes >= totalBytes
                || (long) spares.size() * segmentBytes >= spareBytes
                || segments.size() >= maxSegments
                || !canGrow()) {
            return null;
        }
        spares.add(newSegment());
        return spares.getLast();
    }

    void delete(FrameSegment segment) throws IOException {
        segments.remove(segment.number());
        segment.emptyAndClose();
        Files.delete(FrameSegment.path(folder, segment.number()));
    }

    private FrameSegment newSegment() throws IOException {
        int number = 0;
        while (segments.containsKey(number)) {
            number++;
        }
        return segment(number);
    }

    private FrameSegment segment(int number) throws IOException {
        if (!segments.containsKey(number)) {
            segments.put(number, new FrameSegment(folder, number, segmentBytes));
        }
        return Objects.requireNonNull(segments.get(number));
    }

    /** The frames that a clean stop left, if this server would decode them to the same bytes. */
    List<CachedFrame> open() {
        List<CachedFrame> frames = new ArrayList<>();
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(new GZIPInputStream(Files.newInputStream(list()))))) {
            Files.delete(list());
            try (FileChannel directory = FileChannel.open(folder)) {
                directory.force(true);
            }
            // Reading to the end checks the checksum.
            DataInputStream whole = new DataInputStream(new ByteArrayInputStream(in.readAllBytes()));
            for (int left = whole.readUTF().equals(stamp()) ? whole.readInt() : 0; left > 0; left--) {
                frames.add(readFrame(whole));
            }
        } catch (IOException e) {
            LOG.debug("The frame cache in {} starts empty", folder, e);
            frames.clear();
            closeSegments();
        }
        deleteOtherFiles();
        return frames;
    }

    void close(List<CachedFrame> frames) {
        if (!closeSegments() || frames.isEmpty()) {
            return;
        }
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(list()))))) {
            out.writeUTF(stamp());
            out.writeInt(frames.size());
            for (CachedFrame frame : frames) {
                writeFrame(frame, out);
            }
        } catch (IOException e) {
            LOG.warn("The frame cache in {} will start empty: {}", folder, e.toString());
        }
    }

    private boolean closeSegments() {
        boolean synced = true;
        for (FrameSegment segment : segments.values()) {
            try {
                segment.syncAndClose();
            } catch (IOException e) {
                LOG.warn("The frame cache in {} will start empty: {}", folder, e.toString());
                synced = false;
            }
        }
        segments.clear();
        return synced;
    }

    private void deleteOtherFiles() {
        Set<Path> kept = segments.keySet().stream()
                .map(number -> FrameSegment.path(folder, number))
                .collect(Collectors.toSet());
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(file -> !kept.contains(file)).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            LOG.debug("Cannot clear the frame cache in {}", folder, e);
        }
    }

    private Path list() {
        return folder.resolve("frames.gz");
    }

    /** Colour conversion depends on FFmpeg's version and on the CPU. */
    private String stamp() {
        Ffmpeg.load();
        return List.of(FORMAT, segmentBytes, maxSegments, swscale_version(), av_get_cpu_flags())
                .toString();
    }

    private static void writeFrame(CachedFrame frame, DataOutputStream out) throws IOException {
        PixelSettings.Crop crop =
                Objects.requireNonNullElse(frame.key.settings().crop(), NO_CROP);
        FrameSize resize = Objects.requireNonNullElse(frame.key.settings().resize(), NO_RESIZE);
        out.writeUTF(frame.key.source());
        int[] numbers = {
            frame.key.ordinal(),
            crop.top(),
            crop.left(),
            crop.height(),
            crop.width(),
            resize.height(),
            resize.width(),
            frame.size.height(),
            frame.size.width(),
            frame.place.segment().number(),
            frame.place.slot()
        };
        for (int number : numbers) {
            out.writeInt(number);
        }
    }

    private CachedFrame readFrame(DataInputStream in) throws IOException {
        String source = in.readUTF();
        int ordinal = in.readInt();
        PixelSettings.Crop crop = new PixelSettings.Crop(in.readInt(), in.readInt(), in.readInt(), in.readInt());
        FrameSize resize = new FrameSize(in.readInt(), in.readInt());
        FrameSize size = new FrameSize(in.readInt(), in.readInt());
        int segment = in.readInt();
        if (!segments.containsKey(segment) && Files.size(FrameSegment.path(folder, segment)) != segmentBytes) {
            throw new IOException("Segment " + segment + " was cut short");
        }
        PixelSettings settings =
                new PixelSettings(crop.equals(NO_CROP) ? null : crop, resize.equals(NO_RESIZE) ? null : resize);
        return new CachedFrame(
                new FrameKey(source, ordinal, settings), size, new CachedFrame.Place(segment(segment), in.readInt()));
    }
}
