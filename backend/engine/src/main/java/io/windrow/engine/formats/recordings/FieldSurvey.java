package io.windrow.engine.formats.recordings;

import io.windrow.engine.streams.catalog.MessageField;
import io.windrow.engine.streams.messages.Struct;
import io.windrow.engine.table.Column;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the fields of a topic, with the lengths of their lists, from its decoded messages. */
final class FieldSurvey {
    /** JSON may use its keys for data, and so have any number. */
    private static final int MOST_FIELDS = 1000;

    private static final int MOST_NAMES = 1000;

    private final Node root = new Node("");
    private final Set<String> names = new LinkedHashSet<>();
    private List<String> lastNames = List.of();
    private int count;
    private boolean hasPixels;

    private static final class Node {
        final String type;
        final Map<String, Node> members = new LinkedHashMap<>();
        /** The length of each level of lists. */
        final IntArrayList shape = new IntArrayList();

        boolean isMessage;

        Node(String type) {
            this.type = type;
        }
    }

    void add(Struct message, boolean isPicture) {
        visit(root, message, 0);
        hasPixels = isPicture;
        if (names.size() < MOST_NAMES && !message.itemNames().equals(lastNames)) {
            lastNames = message.itemNames();
            names.addAll(lastNames);
        }
    }

    /** Of a list of messages only the first is looked at. */
    private void visit(Node node, @Nullable Object value, int level) {
        if (value instanceof Struct struct) {
            node.isMessage = true;
            for (int i = 0; i < struct.values().length; i++) {
                Node member = node.members.get(struct.layout().names().get(i));
                if (member == null && struct.values()[i] != null && count < MOST_FIELDS) {
                    count++;
                    member = new Node(struct.layout().types().get(i));
                    node.members.put(struct.layout().names().get(i), member);
                }
                if (member != null) {
                    visit(member, struct.values()[i], 0);
                }
            }
            return;
        }
        int length = Struct.lengthOf(value);
        if (length >= 0) {
            if (node.shape.size() == level) {
                node.shape.add(length);
            } else if (node.shape.getInt(level) != length) {
                node.shape.set(level, Column.RAGGED);
            }
            if (value instanceof List<?> items && length > 0) {
                visit(node, items.get(0), level + 1);
            }
        }
    }

    /** A picture's pixels are no field. */
    List<MessageField> fields() {
        List<MessageField> fields = new ArrayList<>();
        collect(root, "", List.of(), fields);
        fields.removeIf(field -> hasPixels && field.path().equals("data"));
        return fields;
    }

    List<String> names() {
        return names.stream().limit(MOST_NAMES).toList();
    }

    private static void collect(Node parent, String prefix, List<Integer> outer, List<MessageField> fields) {
        parent.members.forEach((name, node) -> {
            List<Integer> shape = Stream.concat(
                            outer.stream(), node.shape.intStream().boxed())
                    .toList();
            if (node.isMessage) {
                collect(node, prefix + name + ".", shape, fields);
            } else if (node.type.matches("bool|string|u?int\\d+|float\\d+")) {
                fields.add(new MessageField(prefix + name, node.type, shape));
            }
        });
    }
}
