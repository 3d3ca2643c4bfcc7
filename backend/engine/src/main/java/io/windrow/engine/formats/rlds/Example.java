package io.windrow.engine.formats.rlds;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.episodes.Element;
import io.windrow.engine.formats.episodes.StepArray;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.InflaterInputStream;

/** A {@code tf.train.Example}: lists of bytes, floats or integers by key. Pictures stay in the record's own memory. */
final class Example {
    private static final int BYTES_LIST = 1;
    private static final int FLOAT_LIST = 2;
    private static final int INTEGER_LIST = 3;

    private final Map<String, ByteBuffer> features = new HashMap<>();

    static Example parse(ByteBuffer record) {
        Example example = new Example();
        for (ByteBuffer all : fields(record, 1)) {
            for (ByteBuffer entry : fields(all, 1)) {
                for (ByteBuffer key : fields(entry, 1)) {
                    fields(entry, 2)
                            .forEach(feature -> example.features.put(
                                    StandardCharsets.UTF_8
                                            .decode(key.duplicate())
                                            .toString(),
                                    feature));
                }
            }
        }
        return example;
    }

    /** A feature's values. Those of all steps are in one list, so its length gives their number. */
    StepArray array(Features.Leaf leaf) {
        ByteBuffer feature = features.getOrDefault(leaf.key(), ByteBuffer.allocate(0));
        Element element = leaf.element();
        int count = Damage.affordable(StepArray.count(leaf.shape()) * element.size(), "a step") / element.size();
        if (element == Element.BYTES || leaf.encoding() != Features.Encoding.NONE) {
            List<ByteBuffer> values = parts(feature, BYTES_LIST);
            return new StepArray(
                    leaf.name(),
                    element,
                    leaf.shape(),
                    element == Element.BYTES ? values.size() / count : values.size(),
                    step -> element == Element.BYTES
                            ? values.get((int) step).slice()
                            : unpacked(values.get((int) step), leaf, count * element.size()));
        }
        // A float list holds 32 bits, whatever the declared type.
        Element stored = element.isFloating() ? Element.FLOAT32 : element;
        ByteBuffer values = element.isFloating()
                ? joined(parts(feature, FLOAT_LIST))
                : integers(joined(parts(feature, INTEGER_LIST)), element);
        int stepBytes = count * stored.size();
        if (values.limit() % stepBytes != 0) {
            throw new Damage("its %d values do not make whole steps of the shape %s"
                    .formatted(values.limit() / stored.size(), leaf.shape()));
        }
        return new StepArray(
                leaf.name(),
                stored,
                leaf.shape(),
                values.limit() / stepBytes,
                step -> values.slice((int) step * stepBytes, stepBytes).order(ByteOrder.LITTLE_ENDIAN));
    }

    private static ByteBuffer unpacked(ByteBuffer value, Features.Leaf leaf, int size) {
        InputStream bytes =
                new ByteArrayInputStream(value.array(), value.arrayOffset() + value.position(), value.remaining());
        try (InputStream in = leaf.encoding() == Features.Encoding.ZLIB ? new InflaterInputStream(bytes) : bytes) {
            byte[] plain = in.readNBytes(size + 1);
            if (plain.length != size) {
                throw new Damage("it does not have the %d bytes of the shape %s".formatted(size, leaf.shape()));
            }
            return ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN);
        } catch (IOException e) {
            throw Damage.of("it cannot be unpacked", e);
        }
    }

    /** Turns varints into little-endian values of the element's size. */
    private static ByteBuffer integers(ByteBuffer varints, Element element) {
        ByteBuffer values =
                ByteBuffer.allocate(Damage.affordable((double) varints.remaining() * element.size(), "the list"));
        CodedInputStream in = CodedInputStream.newInstance(varints);
        try {
            while (!in.isAtEnd()) {
                long value = in.readInt64();
                for (int place = 0; place < element.size(); place++) {
                    values.put((byte) (value >> (Byte.SIZE * place)));
                }
            }
        } catch (IOException e) {
            throw Damage.of("its integers are damaged", e);
        }
        return values.flip();
    }

    /** The values of a list of bytes, or the packed runs of a list of numbers. */
    private static List<ByteBuffer> parts(ByteBuffer feature, int list) {
        List<ByteBuffer> lists = fields(feature, list);
        if (lists.isEmpty() && feature.hasRemaining()) {
            throw new Damage("the record holds another type than features.json declares");
        }
        return lists.stream().flatMap(each -> fields(each, 1).stream()).toList();
    }

    private static ByteBuffer joined(List<ByteBuffer> runs) {
        ByteBuffer whole = ByteBuffer.allocate(
                runs.stream().mapToInt(ByteBuffer::remaining).sum());
        runs.forEach(whole::put);
        return whole.flip();
    }

    /** Every occurrence of one field of a message. */
    private static List<ByteBuffer> fields(ByteBuffer message, int number) {
        List<ByteBuffer> found = new ArrayList<>();
        CodedInputStream in = CodedInputStream.newInstance(message);
        in.enableAliasing(true);
        try {
            for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
                if (WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_LENGTH_DELIMITED) {
                    throw new IOException("it has a number outside a packed list");
                }
                ByteBuffer value = in.readByteBuffer();
                if (WireFormat.getTagFieldNumber(tag) == number) {
                    found.add(value);
                }
            }
        } catch (IOException e) {
            throw Damage.of("it is not a tf.train.Example", e);
        }
        return found;
    }
}
