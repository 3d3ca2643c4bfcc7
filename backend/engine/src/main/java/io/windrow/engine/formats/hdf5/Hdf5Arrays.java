package io.windrow.engine.formats.hdf5;

import io.jhdf.GlobalHeap;
import io.jhdf.HdfFile;
import io.jhdf.ObjectHeader;
import io.jhdf.Utils;
import io.jhdf.api.Attribute;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.datatype.VariableLength;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.storage.HdfBackingStorage;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.episodes.ChunkedSteps;
import io.windrow.engine.formats.episodes.Element;
import io.windrow.engine.formats.episodes.StepArray;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns HDF5's datasets and attributes into arrays of steps. It reads their bytes itself, since jHDF's slices take a
 * system call for each pixel, and ignore the fill value.
 *
 * @param leftOut takes the name of what cannot be an array, and the reason
 */
record Hdf5Arrays(HdfFile file, Consumer<StepArray> found, BiConsumer<String, String> leftOut) {
    private static final int BLOCK_BYTES = 1 << 20;
    private static final String UNKNOWN_TYPE = "its values are not numbers, booleans, texts or pictures";

    void add(String name, Attribute attribute) {
        addFact(
                name,
                attribute.getDataType(),
                attribute.getDimensions(),
                attribute.isEmpty() ? null : attribute.getBuffer());
    }

    void add(String name, DatasetBase dataset) {
        DataType type = dataset.getDataType();
        int[] shape = dataset.getDimensions();
        Element element = elementOf(type);
        if (shape.length == 0) {
            addFact(name, type, shape, dataset.isEmpty() ? null : dataset.getDataBuffer());
        } else if (element == null) {
            leftOut.accept(name, UNKNOWN_TYPE);
        } else if (dataset.isEmpty() && StepArray.count(boxed(shape, 0)) > 0) {
            leftOut.accept(name, "its values were never written, or are in another file");
        } else {
            found.accept(new StepArray(name, element, boxed(shape, 1), shape[0], new Steps(dataset)));
        }
    }

    private void addFact(String name, DataType type, int[] shape, @Nullable ByteBuffer stored) {
        Element element = elementOf(type);
        if (stored == null || element == null) {
            leftOut.accept(name, stored == null ? "it has no values" : UNKNOWN_TYPE);
        } else {
            // HDF5 may pad an attribute's value.
            int bytes = Damage.affordable(StepArray.count(boxed(shape, 0)) * type.getSize(), name);
            found.accept(StepArray.fact(
                    name,
                    element,
                    boxed(shape, 0),
                    resolved(type, stored.slice(stored.position(), bytes).order(orderOf(type)))));
        }
    }

    /** A value of variable length is stored as a reference to the file's heap. */
    private ByteBuffer resolved(DataType type, ByteBuffer stored) {
        if (!(type instanceof VariableLength)) {
            return stored;
        }
        HdfBackingStorage storage = file.getHdfBackingStorage();
        int length = stored.order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (length == 0) {
            return ByteBuffer.allocate(0);
        }
        long heap = Utils.readBytesAsUnsignedLong(stored, storage.getSizeOfOffsets());
        return new GlobalHeap(storage, heap)
                .getObjectData(stored.getInt())
                .slice()
                .limit(length);
    }

    private static @Nullable Element elementOf(DataType type) {
        int bits = 8 * type.getSize();
        if (type instanceof FixedPoint integer) {
            return Element.named((integer.isSigned() ? "int" : "uint") + bits).orElse(null);
        } else if (type instanceof FloatingPoint real) {
            // A bfloat16 has as many bits as a float16, but a longer exponent.
            return bits == 16 && real.getExponentSize() != 5
                    ? null
                    : Element.named("float" + bits).orElse(null);
        } else if (type instanceof EnumDataType choice) {
            return choice.getEnumMapping().equals(Map.of(0, "FALSE", 1, "TRUE")) && bits == 8
                    ? Element.BOOL
                    : elementOf(choice.getBaseType());
        } else if (type instanceof VariableLength list) {
            return list.isVariableLengthString() || elementOf(list.getParent()) == Element.UINT8 ? Element.BYTES : null;
        }
        return type instanceof StringData ? Element.BYTES : null;
    }

    private static ByteOrder orderOf(DataType type) {
        return type instanceof EnumDataType choice
                ? orderOf(choice.getBaseType())
                : type instanceof OrderedDataType ordered ? ordered.getByteOrder() : ByteOrder.LITTLE_ENDIAN;
    }

    private static List<Integer> boxed(int[] shape, int firstAxis) {
        return IntStream.of(shape).skip(firstAxis).boxed().toList();
    }

    /** Reads a dataset of any layout as a grid of chunks. */
    private final class Steps implements StepArray.Reader {
        private final DatasetBase dataset;
        private @Nullable ChunkedSteps steps;

        Steps(DatasetBase dataset) {
            this.dataset = dataset;
        }

        @Override
        public ByteBuffer read(long step) throws IOException {
            try {
                if (steps == null) {
                    steps = open();
                }
                return resolved(dataset.getDataType(), steps.read(step));
            } catch (RuntimeException e) {
                throw e instanceof Damage ? e : Damage.of("its values cannot be unpacked", e);
            }
        }

        private ChunkedSteps open() {
            int[] shape = dataset.getDimensions();
            DataType type = dataset.getDataType();
            byte[] fill = new byte[Damage.affordable(type.getSize(), "a value")];
            if (dataset instanceof ChunkedDataset chunked) {
                readFill(fill);
                return new ChunkedSteps(
                        shape,
                        chunked.getChunkDimensions(),
                        fill,
                        orderOf(type),
                        (start, bytes) -> chunk(chunked, start));
            }
            int stepBytes = Damage.affordable(StepArray.count(boxed(shape, 1)) * fill.length, "a step");
            int[] block = shape.clone();
            block[0] = Math.min(shape[0], Math.max(1, BLOCK_BYTES / stepBytes));
            return new ChunkedSteps(shape, block, fill, orderOf(type), (start, bytes) -> {
                byte[] values = new byte[bytes];
                int length = Math.min(block[0], shape[0] - start[0]) * stepBytes;
                long offset = (long) start[0] * stepBytes;
                (dataset instanceof ContiguousDataset whole
                                ? file.getHdfBackingStorage()
                                        .readBufferFromAddress(whole.getDataAddress() + offset, length)
                                : dataset.getDataBuffer().slice((int) offset, length))
                        .get(0, values, 0, length);
                return values;
            });
        }

        private void readFill(byte[] fill) {
            ObjectHeader header = dataset.getHeader();
            FillValueMessage message = header.hasMessageOfType(FillValueMessage.class)
                    ? header.getMessageOfType(FillValueMessage.class)
                    : null;
            ByteBuffer value = message != null && message.isFillValueDefined() ? message.getFillValue() : null;
            if (value != null && value.remaining() == fill.length) {
                value.duplicate().get(fill);
            }
        }

        private static byte @Nullable [] chunk(ChunkedDataset dataset, int[] start) {
            try {
                return dataset.getDecompressedChunk(start);
            } catch (HdfException e) {
                // jHDF has no other way to say that a chunk was never written.
                if (String.valueOf(e.getMessage()).startsWith("No chunk with offset")) {
                    return null;
                }
                throw e;
            }
        }
    }
}
