package io.windrow.engine.formats.lerobot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import tools.jackson.databind.json.JsonMapper;

/** Writes maps as Parquet or JSON Lines. A column's type is that of its first value. */
final class RowFiles {
    private RowFiles() {}

    static void write(Path file, List<? extends Map<String, ?>> rows) throws IOException {
        Files.createDirectories(file.getParent());
        if (!file.toString().endsWith(".parquet")) {
            Files.write(
                    file,
                    rows.stream().map(JsonMapper.shared()::writeValueAsString).toList());
            return;
        }
        Map<String, Object> examples = new LinkedHashMap<>();
        rows.forEach(row -> row.forEach(examples::putIfAbsent));
        MessageType schema = new MessageType("rows", members(examples));
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withType(schema)
                .build()) {
            for (Map<String, ?> row : rows) {
                Group group = new SimpleGroup(schema);
                row.forEach((name, value) -> add(group, name, value));
                writer.write(group);
            }
        }
    }

    private static List<Type> members(Map<?, ?> struct) {
        return struct.entrySet().stream()
                .map(member -> type((String) member.getKey(), member.getValue()))
                .toList();
    }

    private static Type type(String name, Object value) {
        if (value instanceof List<?> list) {
            return Types.optionalList().element(type("element", list.get(0))).named(name);
        }
        if (value instanceof Map<?, ?> struct) {
            return new GroupType(Type.Repetition.OPTIONAL, name, members(struct));
        }
        if (value instanceof String) {
            return Types.optional(PrimitiveTypeName.BINARY)
                    .as(LogicalTypeAnnotation.stringType())
                    .named(name);
        }
        Map<Class<?>, PrimitiveTypeName> primitives = Map.of(
                Float.class,
                PrimitiveTypeName.FLOAT,
                Double.class,
                PrimitiveTypeName.DOUBLE,
                byte[].class,
                PrimitiveTypeName.BINARY);
        return Types.optional(
                        primitives.getOrDefault(value == null ? Long.class : value.getClass(), PrimitiveTypeName.INT64))
                .named(name);
    }

    private static void add(Group group, String name, Object value) {
        if (value instanceof List<?> list) {
            Group elements = group.addGroup(name);
            list.forEach(element -> add(elements.addGroup("list"), "element", element));
        } else if (value instanceof Map<?, ?> struct) {
            Group members = group.addGroup(name);
            struct.forEach((member, each) -> add(members, (String) member, each));
        } else if (value instanceof String text) {
            group.add(name, text);
        } else if (value instanceof byte[] bytes) {
            group.add(name, Binary.fromConstantByteArray(bytes));
        } else if (value instanceof Float real) {
            group.add(name, real.floatValue());
        } else if (value instanceof Double real) {
            group.add(name, real.doubleValue());
        } else if (value instanceof Number whole) {
            group.add(name, whole.longValue());
        }
    }
}
