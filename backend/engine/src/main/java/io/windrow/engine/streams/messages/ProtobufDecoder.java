package io.windrow.engine.streams.messages;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.TimestampProto;
import io.windrow.engine.value.Wording;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes protobuf by the descriptors that an MCAP file holds. */
final class ProtobufDecoder implements MessageSchema.Decoder {
    /** A message that is not set counts as all zeros, as in protobuf. This many levels of those end a type that holds itself. */
    private static final int UNSET_LEVELS = 3;

    private final Descriptor descriptor;
    private final Map<Descriptor, Struct.Layout> layouts = new HashMap<>();

    ProtobufDecoder(String type, String descriptors) {
        Collection<FileDescriptor> files;
        try {
            files = link(FileDescriptorSet.parseFrom(Base64.getDecoder().decode(descriptors))
                    .getFileList());
        } catch (InvalidProtocolBufferException | DescriptorValidationException | RuntimeException e) {
            throw new Undecodable("its descriptors are damaged (%s)".formatted(Wording.brief(e.getMessage())));
        }
        this.descriptor = files.stream()
                .flatMap(file -> file.getMessageTypes().stream())
                .flatMap(ProtobufDecoder::withNested)
                .filter(message -> message.getFullName().equals(type))
                .findFirst()
                .orElseThrow(() -> new Undecodable(
                        "its descriptors lack %s, or a file that it imports".formatted(Wording.brief(type))));
    }

    private static Stream<Descriptor> withNested(Descriptor message) {
        return Stream.concat(
                Stream.of(message), message.getNestedTypes().stream().flatMap(ProtobufDecoder::withNested));
    }

    /** A file is built after those that it imports, and writers list them in any order. */
    private static Collection<FileDescriptor> link(List<FileDescriptorProto> files)
            throws DescriptorValidationException {
        Map<String, FileDescriptor> built = new HashMap<>();
        Stream.of(TimestampProto.getDescriptor(), DurationProto.getDescriptor())
                .forEach(file -> built.put(file.getName(), file));
        for (int known = 0; known < built.size(); ) {
            known = built.size();
            for (FileDescriptorProto file : files) {
                if (!built.containsKey(file.getName()) && built.keySet().containsAll(file.getDependencyList())) {
                    built.put(
                            file.getName(),
                            FileDescriptor.buildFrom(
                                    file,
                                    file.getDependencyList().stream()
                                            .map(built::get)
                                            .toArray(FileDescriptor[]::new)));
                }
            }
        }
        return built.values();
    }

    @Override
    public Struct decode(byte[] message) {
        try {
            return struct(DynamicMessage.parseFrom(descriptor, message), UNSET_LEVELS);
        } catch (InvalidProtocolBufferException e) {
            throw new Undecodable("they are not protobuf of their type");
        }
    }

    private Struct struct(Message message, int unsetLevels) {
        List<FieldDescriptor> fields = message.getDescriptorForType().getFields();
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            FieldDescriptor field = fields.get(i);
            if (field.isRepeated()) {
                values[i] = list(field, (List<?>) message.getField(field));
            } else if (!field.hasPresence() || message.hasField(field)) {
                values[i] = value(field, message.getField(field), UNSET_LEVELS);
            } else if (field.getRealContainingOneof() == null && unsetLevels > 0) {
                values[i] = value(field, message.getField(field), unsetLevels - 1);
            }
        }
        return new Struct(layouts.computeIfAbsent(message.getDescriptorForType(), ProtobufDecoder::layout), values);
    }

    private Object list(FieldDescriptor field, List<?> items) {
        Stream<Object> values = items.stream().map(item -> value(field, item, UNSET_LEVELS));
        return switch (field.getJavaType()) {
            case INT, LONG, FLOAT, DOUBLE, ENUM ->
                values.mapToDouble(number -> ((Number) number).doubleValue()).toArray();
            default -> values.toList();
        };
    }

    private Object value(FieldDescriptor field, Object value, int unsetLevels) {
        return switch (field.getType()) {
            case MESSAGE, GROUP -> struct((Message) value, unsetLevels);
            case BYTES -> ((ByteString) value).asReadOnlyByteBuffer().slice();
            case ENUM -> Long.valueOf(((EnumValueDescriptor) value).getNumber());
            case FLOAT -> Double.valueOf((Float) value);
            case INT32, SINT32, SFIXED32 -> Long.valueOf((Integer) value);
            case UINT32, FIXED32 -> Long.valueOf(Integer.toUnsignedLong((Integer) value));
            case UINT64, FIXED64 -> RosDecoder.unsigned((Long) value);
            default -> value;
        };
    }

    private static Struct.Layout layout(Descriptor message) {
        return new Struct.Layout(
                message.getFields().stream().map(FieldDescriptor::getName).toList(),
                message.getFields().stream().map(ProtobufDecoder::typeName).toList());
    }

    /** As ROS names the same type. */
    private static String typeName(FieldDescriptor field) {
        return switch (field.getType()) {
            case FLOAT -> "float32";
            case DOUBLE -> "float64";
            case BYTES -> "uint8";
            case ENUM -> "int32";
            default ->
                field.getType()
                        .name()
                        .toLowerCase(Locale.ROOT)
                        .replaceFirst("^(sint|sfixed)", "int")
                        .replace("fixed", "uint");
        };
    }
}
