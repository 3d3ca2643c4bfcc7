package io.windrow.engine.formats.parquet;

import io.windrow.engine.formats.files.TensorShape;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.OrderedMap;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Decodes lists, maps and structs, with the Parquet format's rules for the layouts of older writers. */
final class NestedDecoders {
    private NestedDecoders() {}

    /** A column, or a member of a struct. */
    static Decoder field(Type type, ArrowHints hints) {
        return field(type, hints, type.getName());
    }

    /**
     * Refuses two fields of the same name. parquet-java finds a field by its name, so it would read one of them twice.
     */
    static void checkNames(GroupType group, String prefix) {
        Set<String> names = new HashSet<>();
        for (Type member : group.getFields()) {
            if (!names.add(member.getName())) {
                throw new UnreadableValue(prefix + member.getName(), "occurs twice. Rename one of them.");
            }
        }
    }

    /** Gives one {@code GenericRow} for each group. */
    static GroupConverter members(List<Decoder> members, Consumer<Object> sink) {
        return new MembersConverter(members, values -> sink.accept(GenericRow.of(values.clone())));
    }

    private static Decoder field(Type type, ArrowHints hints, String path) {
        if (!type.isRepetition(Type.Repetition.REPEATED)) {
            return value(type, hints, path);
        }
        Decoder element = value(type, hints.child(0), path);
        return new Decoder(
                arrayOf(type.getName(), element.column(), List.of(Column.RAGGED)), element.converter(), true);
    }

    /** One occurrence of the field, whatever its repetition. */
    private static Decoder value(Type type, ArrowHints hints, String path) {
        if (type.isPrimitive()) {
            Decoder plain = PrimitiveDecoders.of(type.asPrimitiveType(), path);
            return new Decoder(plain.column().declaredIn(hints.timezone()), plain.converter());
        }
        GroupType group = type.asGroupType();
        LogicalTypeAnnotation annotation = group.getLogicalTypeAnnotation();
        boolean wrapsRepeated = group.getFieldCount() == 1 && group.getType(0).isRepetition(Type.Repetition.REPEATED);
        boolean isMap =
                annotation instanceof MapLogicalTypeAnnotation || annotation instanceof MapKeyValueTypeAnnotation;
        if (wrapsRepeated && isMap && fieldCount(group.getType(0)) == 2) {
            return map(group, hints, path);
        }
        // A map without values is a list of its keys.
        if (wrapsRepeated && (isMap || annotation instanceof ListLogicalTypeAnnotation)) {
            return list(group, hints, path);
        }
        if (group.getFieldCount() == 0) {
            throw new UnreadableValue(path, "is a struct with no members. Remove it from the source.");
        }
        checkNames(group, path + ".");
        List<Decoder> members = group.getFields().stream()
                .map(member -> field(member, hints.child(member.getName()), path + "." + member.getName()))
                .toList();
        RowType struct = Widening.struct(members.stream().map(Decoder::column).toList());
        return new Decoder(Column.of(group.getName(), struct), sink -> members(members, sink));
    }

    private static Decoder list(GroupType list, ArrowHints hints, String path) {
        Type repeated = list.getType(0);
        boolean twoLevels = fieldCount(repeated) != 1
                || repeated.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED)
                || repeated.getName().equals("array")
                || repeated.getName().equals(list.getName() + "_tuple");
        Decoder element = value(twoLevels ? repeated : repeated.asGroupType().getType(0), hints.child(0), path);
        TensorShape tensor = hints.tensor();
        int length = hints.length();
        Column column = arrayOf(list.getName(), element.column(), tensor == null ? List.of(length) : tensor.lengths());
        return new Decoder(column, sink -> {
            List<@Nullable Object> values = new ArrayList<>();
            Converter child =
                    twoLevels ? element.converter().apply(values::add) : new ElementConverter(element, values);
            return new RepeatedConverter(child, () -> {
                if (length != Column.RAGGED && values.size() != length) {
                    throw new UnreadableValue(
                            path,
                            "has %s, but its Arrow type says %d. Write the file again."
                                    .formatted(Wording.count(values.size(), "value"), length));
                }
                Object[] array = drain(values);
                sink.accept(tensor == null ? unboxed(array) : tensor.nest(array));
            });
        });
    }

    private static Decoder map(GroupType map, ArrowHints hints, String path) {
        GroupType entry = map.getType(0).asGroupType();
        Decoder key = field(entry.getType(0), hints.child(0).child(0), path);
        Decoder value = field(entry.getType(1), hints.child(0).child(1), path);
        DataType type = DataTypes.MAP(key.column().type(), value.column().type());
        return new Decoder(Column.of(map.getName(), type), sink -> {
            List<Object> keys = new ArrayList<>();
            List<Object> values = new ArrayList<>();
            Converter entries = new MembersConverter(List.of(key, value), pair -> {
                if (pair[0] == null) {
                    throw new UnreadableValue(path, "has a null key in a map. Remove that entry from the source.");
                }
                keys.add(pair[0]);
                values.add(pair[1]);
            });
            return new RepeatedConverter(
                    entries,
                    () -> sink.accept(new OrderedMap(new GenericArray(drain(keys)), new GenericArray(drain(values)))));
        });
    }

    private static Column arrayOf(String name, Column element, List<Integer> lengths) {
        return element.inArrays(lengths).named(name);
    }

    private static int fieldCount(Type type) {
        return type.isPrimitive() ? 0 : type.asGroupType().getFieldCount();
    }

    /**
     * Stores numbers in a primitive array. Rows wait in a queue for the writer, and boxed numbers would slow garbage
     * collection.
     */
    private static GenericArray unboxed(Object[] values) {
        Object first = values.length == 0 || Arrays.asList(values).contains(null) ? null : values[0];
        if (first instanceof Integer) {
            int[] numbers = new int[values.length];
            Arrays.setAll(numbers, i -> (Integer) values[i]);
            return new GenericArray(numbers);
        }
        if (first instanceof Long) {
            long[] numbers = new long[values.length];
            Arrays.setAll(numbers, i -> (Long) values[i]);
            return new GenericArray(numbers);
        }
        if (first instanceof Double) {
            double[] numbers = new double[values.length];
            Arrays.setAll(numbers, i -> (Double) values[i]);
            return new GenericArray(numbers);
        }
        if (first instanceof Float) {
            float[] numbers = new float[values.length];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = (Float) values[i];
            }
            return new GenericArray(numbers);
        }
        return new GenericArray(values);
    }

    private static Object[] drain(List<?> values) {
        Object[] array = values.toArray();
        values.clear();
        return array;
    }

    /** A group whose only child repeats. */
    private static final class RepeatedConverter extends GroupConverter {
        private final Converter child;
        private final Runnable atEnd;

        RepeatedConverter(Converter child, Runnable atEnd) {
            this.child = child;
            this.atEnd = atEnd;
        }

        @Override
        public Converter getConverter(int fieldIndex) {
            return child;
        }

        @Override
        public void start() {}

        @Override
        public void end() {
            atEnd.run();
        }
    }

    /** The group around one element of a list, which is empty for a null. */
    private static final class ElementConverter extends GroupConverter {
        private final Converter child;
        private final List<@Nullable Object> values;
        private int before;

        ElementConverter(Decoder element, List<@Nullable Object> values) {
            this.child = element.converter().apply(values::add);
            this.values = values;
        }

        @Override
        public Converter getConverter(int fieldIndex) {
            return child;
        }

        @Override
        public void start() {
            before = values.size();
        }

        @Override
        public void end() {
            if (values.size() == before) {
                values.add(null);
            }
        }
    }

    /** Collects a group's members in an array, which it reuses. */
    private static final class MembersConverter extends GroupConverter {
        private final Converter[] children;
        private final Object[] values;
        private final List<Runnable> arrayFinishers = new ArrayList<>();
        private final Consumer<Object[]> sink;

        MembersConverter(List<Decoder> members, Consumer<Object[]> sink) {
            this.sink = sink;
            Object[] slots = new Object[members.size()];
            values = slots;
            children = new Converter[slots.length];
            for (int i = 0; i < slots.length; i++) {
                int slot = i;
                Decoder member = members.get(i);
                if (member.repeated()) {
                    List<Object> elements = new ArrayList<>();
                    children[i] = member.converter().apply(elements::add);
                    arrayFinishers.add(() -> slots[slot] = new GenericArray(drain(elements)));
                } else {
                    children[i] = member.converter().apply(value -> slots[slot] = value);
                }
            }
        }

        @Override
        public Converter getConverter(int fieldIndex) {
            return children[fieldIndex];
        }

        @Override
        public void start() {
            Arrays.fill(values, null);
        }

        @Override
        public void end() {
            arrayFinishers.forEach(Runnable::run);
            sink.accept(values);
        }
    }
}
