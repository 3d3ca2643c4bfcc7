package io.windrow.engine.formats.rlds;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.episodes.Element;
import io.windrow.engine.formats.episodes.Episode;
import io.windrow.engine.formats.episodes.EpisodeCursor;
import io.windrow.engine.formats.episodes.StepArray;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.job.Progress;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The episodes of one TFRecord file. A record is its length, its bytes, and a checksum after each of the two. */
final class Shard implements EpisodeCursor {
    private static final int HEADER = Long.BYTES + Integer.BYTES;
    private static final int CHECKSUM_MASK = 0xA282EAD8;

    private final String name;
    private final Features features;
    private final String split;
    private final RandomAccessFile file;
    private final long size;
    private long position;
    private long done;

    Shard(SourceFile source, Path local, Features features, String split) throws IOException {
        this.name = source.path();
        this.features = features;
        this.split = split;
        this.size = Files.size(local);
        if (size == 0) {
            throw new Damage("it is empty");
        }
        this.file = new RandomAccessFile(local.toFile(), "r");
    }

    @Override
    public @Nullable Episode next() throws IOException {
        if (position == size) {
            return null;
        }
        String place = "'%s', record %d".formatted(name, done++);
        try {
            return episode(place, Example.parse(nextRecord()));
        } catch (Damage e) {
            throw e.in(place);
        }
    }

    private ByteBuffer nextRecord() throws IOException {
        long start = position;
        // Without a sound length the next record cannot be found, so the rest of the file is lost.
        position = size;
        ByteBuffer header = checked(start, Long.BYTES, "it is not a TFRecord file, or the record's length is damaged");
        long length = header.getLong();
        if (length < 0 || length > position - start - HEADER - Integer.BYTES) {
            throw new Damage(
                    "the file is cut off before the end of its %s bytes".formatted(Long.toUnsignedString(length)));
        }
        position = start + HEADER + length + Integer.BYTES;
        return checked(start + HEADER, Damage.affordable((double) length, "the episode"), "its checksum is wrong");
    }

    private ByteBuffer checked(long start, int length, String problem) throws IOException {
        byte[] bytes = new byte[length + Integer.BYTES];
        file.seek(start);
        try {
            file.readFully(bytes);
        } catch (EOFException e) {
            throw new Damage("the file is cut off");
        }
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        if (Integer.rotateRight((int) checksum.getValue(), 15) + CHECKSUM_MASK != buffer.getInt(length)) {
            throw new Damage(problem);
        }
        return buffer.limit(length);
    }

    private Episode episode(String place, Example example) {
        List<StepArray> arrays = new ArrayList<>();
        for (Features.Leaf leaf : features.leaves()) {
            try {
                StepArray array = example.array(leaf);
                if (leaf.isStep()) {
                    arrays.add(array);
                } else if (array.length() == 1) {
                    arrays.add(new StepArray(
                            array.name(),
                            array.element(),
                            array.shape(),
                            StepArray.EVERY_STEP,
                            step -> array.reader().read(0)));
                }
            } catch (Damage e) {
                throw e.in("'" + leaf.name() + "'");
            }
        }
        long length = arrays.stream().mapToLong(StepArray::length).max().orElse(0);
        // A feature that the record lacks has no steps, and gets nulls.
        arrays.removeIf(array -> array.length() == 0);
        arrays.add(StepArray.fact("split", Element.BYTES, List.of(), ByteBuffer.wrap(split.getBytes(UTF_8))));
        return new Episode(place, Math.max(0, length), arrays, features.leftOut());
    }

    @Override
    public void report(Progress progress) {
        progress.report(position, size, "bytes");
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
